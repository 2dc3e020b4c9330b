// on: double single
#include "../no-coalescence.c"
