// on: double single
#include "../pipe.c"
