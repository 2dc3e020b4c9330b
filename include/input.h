/**
# Reading pictures, rasters and curves

`input_xy` is a macro, so that a solver header may bring its own function of that name: it then
takes the place of the library's. */

#include "include/core/rasters.h"

#define input_xy tegu_input_xy
