#include "value_list.h"
