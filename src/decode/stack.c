#include "decode/state.h"

void decode_stack(UNUSED struct decoder *decoder)
{
}
