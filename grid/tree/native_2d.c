#define TG_DIMENSION 2
#define TEGU_NATIVE_PASSES tegu_passes_2d
#include "grid/tree/native.h"
