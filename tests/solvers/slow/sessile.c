// on: double single
// grids: multigrid multigrid3D
#define CELLS 32
#include "../sessile.c"
