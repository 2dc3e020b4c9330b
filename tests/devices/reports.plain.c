// Profiles made-up work whose names are awkward for JSON.
#include "gpu/profile.h"
#include "tests/devices/kernels.h"

int main(void) {
  static const TeguPlace places[] = {
      {"a/say \"hi\"\\.c", 7}, {"poisson.h", 12}, {"poisson.h", 40}, {"caf\xC3\xA9\t\xE9.c", 3}};
  static const TeguActivity fused = {"step", places, 4, "it ends with a reduction"};
  static const TeguActivity on_host = {NULL, places + 1, 1, "it calls printf"};
  static TeguKernel kernel = {.source = KERNEL_SOURCE("*value = a.term;"), .name = "step"};
  tegu_profile_start(false);
  tegu_kernels_load((TeguKernel *[]){&kernel}, 1);
  Arguments arguments = {tegu_device_allocate(sizeof(unsigned)), 0, 0, 1, 1};
  for (int i = 0; i < 2500; i++) {
    tegu_profile_begin(&fused);
    tegu_device_launch(&kernel, (const int[]){1, 1, 1}, 64, &arguments, sizeof arguments);
    tegu_profile_end(&fused, 4000);
  }
  tegu_profile_begin(&on_host);
  tegu_profile_end(&on_host, 0);
  tegu_device_release(arguments.values);
  return 0;
}
