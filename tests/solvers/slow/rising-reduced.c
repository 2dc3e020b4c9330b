// on: double single
#define CELLS 256
#define ALLOWED 0.0005
#define SOLVED_TO 1e-5 // at 1e-4, what the solves leave is as large as the error that is allowed
#include "../rising-reduced.c"
