// on: cpu single
// single: 5e-4 5e-4
#include "../../../bench/eddies.c"
