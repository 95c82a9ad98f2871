#include "session/pipeline.h"
#define presenter_open_sink pipeline_open_sink
