// on: double single
#include "../polar.c"
