// on: double single
#define CELLS 256
#define ALLOWED 0.001
#include "../rising.c"
