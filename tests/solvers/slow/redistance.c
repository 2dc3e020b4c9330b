// on: double single
// grids: multigrid multigrid3D
#include "../redistance.c"
