// on: double single
#define CELLS 256
#define ALLOWED 0.0005
#include "../rising-reduced.c"
