// on: double
#include "../../../../bench/interface.c"
