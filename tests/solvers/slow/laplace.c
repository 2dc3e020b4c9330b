// on: double single
// grids: multigrid multigrid3D
#define CELLS (dimension == 2 ? 32 : 16)
#include "../laplace.c"
