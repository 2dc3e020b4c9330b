#define TG_DIMENSION 1
#define TEGU_NATIVE_PASSES tegu_passes_1d
#include "grid/tree/native.h"
