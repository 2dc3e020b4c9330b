// on: double
#include "../tides.c"
