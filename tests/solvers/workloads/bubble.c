// on: cpu single
// single: 1e-4 2.7e-6
#include "../../../bench/bubble.c"
