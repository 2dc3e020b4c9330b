// Small kernels for tests that drive a device directly.
#ifndef TEGU_TESTS_DEVICES_KERNELS_H
#define TEGU_TESTS_DEVICES_KERNELS_H

#include "gpu/device/device.h"

typedef struct {
  unsigned *values;
  unsigned factor, term;
  int width, height;
} Arguments;

// Each block runs STATEMENT once, with `a`, its own `value`, and `shared`.
#define KERNEL_SOURCE(statement)                                                                   \
  "typedef struct { unsigned *values; unsigned factor, term; int width, height; } Arguments;\n"    \
  "#ifdef TEGU_HOST\n"                                                                             \
  "void step(const void *arguments, const int block[3], void *memory) {\n"                         \
  "  Arguments a = *(const Arguments *)arguments;\n"                                               \
  "  unsigned *shared = memory;\n"                                                                 \
  "#else\n"                                                                                        \
  "#ifdef TEGU_KEPT_ARGUMENTS\n"                                                                   \
  "extern \"C\" __global__ void step(Arguments given, const Arguments *kept) {\n"                  \
  "  const Arguments a = kept ? *kept : given;\n"                                                  \
  "#else\n"                                                                                        \
  "extern \"C\" __global__ void step(Arguments a) {\n"                                             \
  "#endif\n"                                                                                       \
  "  extern __shared__ unsigned shared[];\n"                                                       \
  "  const unsigned block[3] = {blockIdx.x, blockIdx.y, blockIdx.z};\n"                            \
  "  if (threadIdx.x != 0) return;\n"                                                              \
  "#endif\n"                                                                                       \
  "  unsigned *value = a.values + block[0] + a.width * (block[1] + a.height * "                    \
  "block[2]);\n" statement "\n}\n"

#endif
