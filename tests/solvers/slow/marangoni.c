// on: double single
// flags: -O1
#include "../marangoni.c"
