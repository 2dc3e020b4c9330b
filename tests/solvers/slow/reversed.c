// on: double single
// grids: multigrid multigrid3D
#define COARSEST (dimension == 2 ? 64 : 32)
#include "../reversed.c"
