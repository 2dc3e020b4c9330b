// on: double single
#define CELLS 64
#define ALLOWED 0.01
#define AMPLITUDE 0.02
#include "../drop.c"
