// on: double
#define FIRST 64
#include "../couette.c"
