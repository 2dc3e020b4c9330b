// on: double single
// grids: multigrid1D
#include "../sod-two-phase.c"
