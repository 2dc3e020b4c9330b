// Loads a kernel named `step` from each file that the arguments name, all in one batch.
#include "gpu/device/device.h"
#include "gpu/profile.h"
#include "tests/check.h"

enum { MOST_KERNELS = 32, MOST_BYTES = 1 << 16 };

int main(int argc, char **argv) {
  static char sources[MOST_KERNELS][MOST_BYTES];
  static TeguKernel kernels[MOST_KERNELS], *batch[MOST_KERNELS];
  CHECK(argc <= MOST_KERNELS);
  tegu_profile_start(false);
  for (int i = 0; i < argc - 1; i++) {
    FILE *file = fopen(argv[i + 1], "r");
    CHECK(file && fread(sources[i], 1, MOST_BYTES - 1, file) > 0);
    fclose(file);
    kernels[i] = (TeguKernel){.source = sources[i], .name = "step", .single_precision = true};
    batch[i] = &kernels[i];
  }
  tegu_kernels_load(batch, argc - 1);
  // A host kernel writes a number that tells which it is.
  for (int i = 0; tegu_device()->is_host && i < argc - 1; i++) {
    int number = 0, *where = &number;
    tegu_device_launch(&kernels[i], (const int[]){1, 1, 1}, 1, &where, sizeof where);
    printf("%s%d", i ? " " : "", number);
  }
  return 0;
}
