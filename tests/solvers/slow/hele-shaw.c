// on: double single
#include "../hele-shaw.c"
