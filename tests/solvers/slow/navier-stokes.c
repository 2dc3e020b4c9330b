// on: double single
#include "../navier-stokes.c"
