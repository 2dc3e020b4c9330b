// The few names of both libraries are declared here, so that the build needs neither.
#include "gpu/fft.h"

#include "gpu/device/device.h"
#include "gpu/memory/storage.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char problem[512];

static const char *not_loaded(const char *library) {
  snprintf(problem, sizeof problem, "it needs %s (%s)", library, dlerror());
  return problem;
}

static bool find(void *function, const char *file, const char *name) {
  void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
  void *address = library ? dlsym(library, name) : NULL;
  memcpy(function, &address, sizeof address);
  return address != NULL;
}

static const char *by_kiss_fft(TeguArray *array, int rank, const int sizes[], int batch) {
  static const char file[] = "libkissfft-float.so.131";
  static void *(*plan)(const int *sizes, int rank, int inverse, void *memory, size_t *bytes);
  static void (*run)(void *plan, const void *from, void *to);
  if (!run && !(find(&plan, file, "kiss_fftnd_alloc") && find(&run, file, "kiss_fftnd")))
    return not_loaded("KISS FFT, which Debian calls libkissfft-float131");
  void *planned = plan(sizes, rank, 0, NULL, NULL);
  if (!planned)
    return "the host has too little memory for the transform";
  size_t floats = 2;
  for (int axis = 0; axis < rank; axis++)
    floats *= (size_t)sizes[axis];
  for (float *box = tegu_array_host(array, TEGU_WRITE); batch > 0; batch--, box += floats)
    run(planned, box, box);
  free(planned);
  return NULL;
}

// It works in a stream of its own, so the host waits on both sides of it.
static const char *by_cufft(TeguArray *array, int rank, const int sizes[], int batch) {
  enum { COMPLEX_FLOATS = 0x29, FORWARD = -1, OUT_OF_MEMORY = 2 };
  static int (*plan)(int *plan, int rank, const int *sizes, const int *in, int in_stride,
                     int in_distance, const int *out, int out_stride, int out_distance, int type,
                     int batch);
  static int (*run)(int plan, void *from, void *to, int direction);
  static int (*destroy)(int plan), (*finish)(void);
  if (!finish &&
      !(find(&plan, TEGU_CUFFT, "cufftPlanMany") && find(&run, TEGU_CUFFT, "cufftExecC2C") &&
        find(&destroy, TEGU_CUFFT, "cufftDestroy") &&
        find(&finish, "libcuda.so.1", "cuCtxSynchronize")))
    return not_loaded("cuFFT, of the CUDA toolkit");
  void *values = tegu_array_device(array, TEGU_WRITE);
  tegu_synchronize();
  tegu_device_wait();
  int planned = 0;
  int status = plan(&planned, rank, sizes, NULL, 1, 0, NULL, 1, 0, COMPLEX_FLOATS, batch);
  if (status == OUT_OF_MEMORY)
    return "the device has too little memory for the transform";
  if (status == 0) {
    status = run(planned, values, values, FORWARD);
    status = status ? status : finish();
    destroy(planned);
  }
  snprintf(problem, sizeof problem, "cuFFT failed with status %d", status);
  return status ? problem : NULL;
}

const char *tegu_transform(TeguArray *array, int rank, const int sizes[], int batch) {
  if (batch == 0)
    return NULL;
  const bool on_nvidia = tegu_has_device && strcmp(tegu_device_name(), "cuda") == 0;
  return (on_nvidia ? by_cufft : by_kiss_fft)(array, rank, sizes, batch);
}
