// on: double
// grids: multigrid1D multigrid multigrid3D
#include "../transport.c"
