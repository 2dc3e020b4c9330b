#define TG_DIMENSION 3
#define TEGU_NATIVE_PASSES tegu_passes_3d
#include "grid/tree/native.h"
