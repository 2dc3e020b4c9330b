// The collapsing bubble on a tree that follows it.
// on: cpu double
// grids: bitree
#include "../rayleigh-plesset.c"

event adapt (i++)
  adapt_wavelet ({f, p}, (double[]){1e-3, 3e-3}, log2 (N), 4);
