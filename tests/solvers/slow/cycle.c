// In single precision these residuals would be below the round-off floor.
// on: double
// flags: -DCELLS=4096
#include "../cycle.c"
