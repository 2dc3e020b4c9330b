// on: double
#include "../../../../bench/bubble.c"
