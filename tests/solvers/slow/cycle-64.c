// on: double single
#include "../cycle.c"
