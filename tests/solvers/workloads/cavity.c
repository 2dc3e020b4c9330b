// on: cpu single
// single: 2e-4 5e-7
#include "../../../bench/cavity.c"
