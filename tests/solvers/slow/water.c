// on: double single
// grids: multigrid1D multigrid
#include "../water.c"
