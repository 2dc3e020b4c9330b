// on: double single
#define CELLS 256
#include "../rising-reduced.c"
