#include "gpu/device/kernels.h"

#include "base/report.h"
#include "gpu/device/current.h"
#include "gpu/device/diagnosis.h"
#include "gpu/device/warm.h"
#include "gpu/profile.h"

#include <stdlib.h>

// A runtime may read a code object again at any time.
static void keep_for_ever(char *code) {
  static char **kept;
  static size_t count;
  kept = tegu_reallocate(kept, count + 1, sizeof *kept);
  kept[count++] = code;
}

TeguTarget *tegu_own_target(void) {
  static TeguTarget here;
  tegu_device();
  if (!here.backend)
    here.backend = tegu_current.backend, here.name = tegu_current.hardware.target;
  return &here;
}

void tegu_load_built(TeguKernel *kernel, const TeguBuild *build) {
  keep_for_ever(build->code.bytes);
  tegu_device_check(tegu_enter_device()->load(kernel, build->code), "load kernel", kernel->name);
  TeguRegisterUse use;
  if (tegu_read_register_use(build->code, &use)) {
    kernel->registers = use.vector_registers;
    kernel->spilled_bytes = 4 * use.spilled_vector_registers;
  }
  *(build->compiled ? &tegu_stats.compiled : &tegu_stats.cache_hits) += 1;
  if (tegu_is_verbose())
    tegu_notice("kernel %s: %s, %d registers, %d bytes spilled, %zu bytes shared", kernel->name,
                build->compiled ? "compiled" : "cached", kernel->registers, kernel->spilled_bytes,
                kernel->shared_bytes);
}

static bool serves(const int *planned_for, int kernel, int target) {
  return !planned_for || planned_for[kernel] == TEGU_ANY_TARGET || planned_for[kernel] == target;
}

void tegu_kernels_load_for(TeguKernel *const *kernels, const int *planned_for, int count) {
  if (count <= 0)
    return;
  TeguTarget *here = tegu_own_target();
  double start = tegu_seconds();
  int warm_count = 0;
  TeguTarget *warm = tegu_warm_targets(&warm_count);
  TeguBuild *builds = tegu_allocate((size_t)count * (size_t)(1 + warm_count), sizeof *builds);
  int total = 0, done = 0;
  for (int target = -1; target < warm_count; target++)
    for (int i = 0; i < count; i++)
      if (serves(planned_for, i, target < 0 ? 0 : target))
        builds[total++] =
            (TeguBuild){.kernel = kernels[i], .target = target < 0 ? here : &warm[target]};
  tegu_build_all(builds, total);
  for (int i = 0; i < count; i++)
    if (serves(planned_for, i, 0))
      tegu_load_built(kernels[i], &builds[done++]);
  while (done < total)
    tegu_warm_finish(&builds[done++]);
  free(builds);
  tegu_profile_compilation(start);
}

void tegu_kernels_load(TeguKernel *const *kernels, int count) {
  tegu_kernels_load_for(kernels, NULL, count);
}
