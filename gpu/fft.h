// Fourier transforms, by a library that is loaded when the first is asked for: cuFFT on NVIDIA's
// GPUs, and KISS FFT on the host for every other device.
#ifndef TEGU_GPU_FFT_H
#define TEGU_GPU_FFT_H

#include "gpu/sparse.h"

// The array holds `batch` boxes of complex floats, each with `rank` sizes of which the last is the
// fastest. Each is replaced by its forward transform, which is not scaled. Returns NULL, or else
// what went wrong.
const char *tegu_transform(TeguArray *array, int rank, const int sizes[], int batch);

#endif
