// on: double single
// grids: multigrid1D multigrid multigrid3D
#include "../sod.c"
