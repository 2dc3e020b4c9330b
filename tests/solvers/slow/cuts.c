// on: double single
// grids: multigrid multigrid3D
// flags: -O1
#include "../cuts.c"
