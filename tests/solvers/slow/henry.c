// on: double single
#include "../henry.c"
