// on: double single
#include "../momentum.c"
