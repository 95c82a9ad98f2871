#include "mappings/mappings.h"
