// on: cpu double
// flags: -O1
#define LEVEL_SET 1
#include "../marangoni.c"
