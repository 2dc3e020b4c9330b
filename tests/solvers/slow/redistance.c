// on: double single
#include "../redistance.c"
