// on: double
// grids: multigrid multigrid3D
#define FIRST (dimension == 2 ? 64 : 32)
#include "../star.c"
