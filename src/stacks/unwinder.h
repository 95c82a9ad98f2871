#include "unwind/unwinder.h"
