// on: double single
// grids: multigrid1D
// flags: -O1
#include "../rayleigh-plesset.c"
