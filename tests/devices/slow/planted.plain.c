// Launches a kernel with the fault that the argument names, for compute-sanitizer to find.
#include "gpu/device/device.h"
#include "tests/check.h"

#include <string.h>

enum { THREADS = 64 };

static const char SOURCE[] =
    "struct Arguments { float *cleared, *raw; int overrun, race, unset; };\n"
    "extern \"C\" __global__ void step(Arguments a) {\n"
    "  __shared__ volatile float row[64];\n"
    "  int i = threadIdx.x;\n"
    "  row[i] = a.unset ? a.raw[i] : i;\n"
    "  if (!a.race) __syncthreads();\n"
    "  a.cleared[i + a.overrun] = row[63 - i];\n"
    "}\n";

int main(int argc, char **argv) {
  CHECK(argc == 2);
  struct {
    float *cleared, *raw;
    int overrun, race, unset;
  } arguments = {tegu_device_allocate(THREADS * sizeof(float)),
                 tegu_device_allocate(THREADS * sizeof(float)), !strcmp(argv[1], "memcheck"),
                 !strcmp(argv[1], "racecheck"), !strcmp(argv[1], "initcheck")};
  tegu_device_clear(arguments.cleared, THREADS * sizeof(float), "a row");
  static TeguKernel kernel = {.source = SOURCE, .name = "step", .single_precision = true};
  tegu_kernels_load((TeguKernel *[]){&kernel}, 1);
  tegu_device_launch(&kernel, (const int[]){1, 1, 1}, THREADS, &arguments, sizeof arguments);
  tegu_device_wait();
  return 0;
}
