// on: double single
#define CELLS 64
#define ALLOWED 0.01
#include "../drop.c"
