// on: double single
// grids: multigrid1D
#include "../surface-energy.c"
