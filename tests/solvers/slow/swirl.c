// on: double single
#include "../swirl.c"
