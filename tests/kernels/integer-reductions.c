// on: cpu single
// flags: -fopenmp
// env: OMP_NUM_THREADS=3
#include "programs/integer-reductions.h"
