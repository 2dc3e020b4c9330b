// on: double single
// grids: multigrid1D
#include "../runge-kutta.c"
