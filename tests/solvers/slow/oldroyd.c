// on: double single
// grids: multigrid multigrid3D
#include "../oldroyd.c"
