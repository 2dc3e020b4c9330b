// on: double single
#include "../stencil-solve.c"
