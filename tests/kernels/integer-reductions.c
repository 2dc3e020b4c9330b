// on: cpu single
// Sums of narrow integers wrap, which UBSan would report where OpenMP joins the threads' parts.
// flags: -fopenmp -fwrapv
// env: OMP_NUM_THREADS=3
#include "programs/integer-reductions.h"
