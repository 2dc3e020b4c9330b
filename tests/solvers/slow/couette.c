// on: double
#define FIRST 64
#define STEPS 300 // the pressure on a fine grid settles slowly with long steps
#include "../couette.c"
