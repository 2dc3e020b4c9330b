// on: cpu single
// single: 5e-5 5e-5
#include "../../../bench/interface.c"
