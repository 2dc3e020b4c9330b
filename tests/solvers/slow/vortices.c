// on: double single
#include "../vortices.c"
