// on: double
#include "../../../../bench/eddies.c"
