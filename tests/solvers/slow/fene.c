// on: double single
#include "../fene.c"
