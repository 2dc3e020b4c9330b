// on: double
// grids: multigrid1D multigrid
#include "../water.c"
