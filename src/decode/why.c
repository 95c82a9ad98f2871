#include "decode/state.h"

void decode_why(UNUSED struct decoder *decoder)
{
}
