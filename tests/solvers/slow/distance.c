// on: double single
// grids: multigrid multigrid3D
#include "../distance.c"
