// on: double single
// grids: multigrid3D
#define COARSEST 16
#include "../beltrami.c"
