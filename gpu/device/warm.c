#include "gpu/device/warm.h"

#include "base/report.h"
#include "gpu/device/diagnosis.h"
#include "gpu/device/select.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int kernels, compiled, spilling;
  bool knows_spills;
} Tally;

static TeguTarget targets[TEGU_MAX_WARM_TARGETS];
static Tally tallies[TEGU_MAX_WARM_TARGETS];
static int target_count;

bool tegu_is_warming(void) {
  const char *setting = getenv(TEGU_WARM_VARIABLE);
  return setting && *setting;
}

static void summarise(void) {
  for (int i = 0; i < target_count && !tegu_is_failing(); i++) {
    char spills[64] = "";
    if (tallies[i].knows_spills)
      snprintf(spills, sizeof spills, "; %d spill registers", tallies[i].spilling);
    tegu_notice("%s: %d kernels, of which %d were compiled now%s", targets[i].name,
                tallies[i].kernels, tallies[i].compiled, spills);
  }
}

TeguTarget *tegu_warm_targets(int *count) {
  static char names[TEGU_MAX_WARM_TARGETS * 65];
  static bool has_looked; // the queue asks at each launch
  if (!has_looked && tegu_is_warming()) {
    snprintf(names, sizeof names, "%s", getenv(TEGU_WARM_VARIABLE));
    char *rest = NULL;
    for (char *name = strtok_r(names, ",", &rest); name && target_count < TEGU_MAX_WARM_TARGETS;
         name = strtok_r(NULL, ",", &rest))
      targets[target_count++] =
          (TeguTarget){.backend = tegu_backend_for_target(name), .name = name};
    atexit(summarise);
  }
  has_looked = true;
  *count = target_count;
  return targets;
}

void tegu_warm_finish(TeguBuild *build) {
  Tally *tally = &tallies[build->target - targets];
  tally->kernels++;
  tally->compiled += build->compiled;
  TeguRegisterUse use;
  tally->knows_spills = tegu_read_register_use(build->code, &use);
  if (tally->knows_spills && use.spilled_vector_registers > 0) {
    tally->spilling++;
    tegu_notice("%s: kernel %s spills %d registers", build->target->name, build->kernel->name,
                use.spilled_vector_registers);
  }
  free(build->code.bytes);
}
