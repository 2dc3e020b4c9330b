// on: double single
// grids: multigrid1D
#include "../conduction.c"
