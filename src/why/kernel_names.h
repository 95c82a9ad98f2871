#include "kernel_names/kernel_names.h"
