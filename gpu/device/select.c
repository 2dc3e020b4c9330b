#include "gpu/device/select.h"

#include "base/report.h"
#include "gpu/device/host.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  const char *plugin, *vendor, *toolkit;
  const char *device_file; // made by the kernel's driver
  const char *driver; // a library that the plugin needs to run kernels, but not to compile them
  const char *target_prefix;
} Vendor;

static const Vendor vendors[] = {
    [TEGU_KIND_HIP] = {"libtegu-hip.so", "AMD", "ROCm", "/dev/kfd", NULL, "gfx"},
    [TEGU_KIND_CUDA] = {"libtegu-cuda.so", "NVIDIA", "CUDA", "/dev/nvidiactl", "libcuda.so.1",
                        "sm_"},
};

static TeguSurvey surveys[TEGU_DEVICE_KINDS] = {
    [TEGU_KIND_HIP] = {.name = "hip"},
    [TEGU_KIND_CUDA] = {.name = "cuda"},
    [TEGU_KIND_HOST] = {.name = "host", .backend = &tegu_host_backend, .count = 1},
};

TeguNode tegu_node = {0, 1};

void tegu_device_share_node(int rank, int count) {
  tegu_node = (TeguNode){rank, count};
}

static bool has_driver(const Vendor *vendor) {
  return vendor->driver && dlopen(vendor->driver, RTLD_LAZY | RTLD_GLOBAL);
}

// Cheap, unlike loading a vendor's libraries.
static bool may_have_gpu(TeguDeviceKind kind) {
  return access(vendors[kind].device_file, F_OK) == 0 || has_driver(&vendors[kind]);
}

const TeguSurvey *tegu_load_backend(TeguDeviceKind kind) {
  TeguSurvey *survey = &surveys[kind];
  if (survey->backend || *survey->problem)
    return survey;
  const Vendor *vendor = &vendors[kind];
  has_driver(vendor); // first, for the plugin to bind to
  void *plugin = dlopen(vendor->plugin, RTLD_LAZY | RTLD_LOCAL);
  const TeguBackend *backend = plugin ? dlsym(plugin, "tegu_backend") : NULL;
  const char *cause = backend ? NULL : dlerror();
  if (backend && backend->version == TEGU_BACKEND_VERSION)
    survey->backend = backend;
  else if (backend)
    snprintf(survey->problem, sizeof survey->problem,
             "%s is from another version of Tegu; compile the program again", vendor->plugin);
  else if (cause && strncmp(cause, vendor->plugin, strlen(vendor->plugin)) == 0)
    snprintf(survey->problem, sizeof survey->problem,
             "%s was not found; build Tegu where the headers of %s are installed", vendor->plugin,
             vendor->toolkit);
  else
    snprintf(survey->problem, sizeof survey->problem, "%s did not load: %s", vendor->plugin,
             cause ? cause : "it is empty");
  return survey;
}

// ROCm leaves out, without a word, a GPU that it does not know or may not open.
static void explain_absence(TeguSurvey *survey, const Vendor *vendor) {
  char *problem = survey->problem;
  if (access(vendor->device_file, F_OK) != 0)
    snprintf(problem, sizeof survey->problem, "no %s GPU is visible", vendor->vendor);
  else if (access(vendor->device_file, R_OK | W_OK) != 0)
    snprintf(problem, sizeof survey->problem,
             "no %s GPU is visible, since you may not use %s; ask to join the group that owns it",
             vendor->vendor, vendor->device_file);
  else
    snprintf(problem, sizeof survey->problem,
             "no %s GPU is visible; if there is one, it is hidden from this job, or newer than "
             "the installed %s",
             vendor->vendor, vendor->toolkit);
}

static void count_gpus(TeguSurvey *survey, const Vendor *vendor) {
  if (vendor->driver && !has_driver(vendor)) {
    snprintf(survey->problem, sizeof survey->problem, "the %s driver (%s) is not installed",
             vendor->vendor, vendor->driver);
    return;
  }
  TeguFailure failure = survey->backend->count(&survey->count);
  if (failure) {
    survey->count = 0;
    snprintf(survey->problem, sizeof survey->problem, "the %s driver does not start: %s",
             vendor->vendor, failure);
  } else if (survey->count == 0)
    explain_absence(survey, vendor);
  survey->broken = failure != NULL;
}

const TeguSurvey *tegu_survey(TeguDeviceKind kind) {
  TeguSurvey *survey = &surveys[kind];
  if (survey->count > 0)
    return survey;
  tegu_load_backend(kind);
  survey->broken = true;
  if (survey->backend)
    count_gpus(survey, &vendors[kind]);
  survey->broken = survey->broken && may_have_gpu(kind);
  return survey;
}

const TeguBackend *tegu_backend_for_target(const char *target) {
  size_t length = strspn(target, "abcdefghijklmnopqrstuvwxyz0123456789_:+-");
  for (TeguDeviceKind kind = 0; kind < TEGU_KIND_HOST && !target[length] && length < 64; kind++) {
    const char *prefix = vendors[kind].target_prefix;
    if (strncmp(target, prefix, strlen(prefix)) != 0)
      continue;
    const TeguSurvey *survey = tegu_load_backend(kind);
    if (!survey->backend)
      tegu_fatal("cannot compile for %s: %s", target, survey->problem);
    return survey->backend;
  }
  tegu_fatal("'%s' is not a GPU target; targets look like gfx90a or sm_90", target);
}

static void take_from(const TeguSurvey *survey, long index, TeguChoice *choice) {
  if (survey->count == 0)
    snprintf(choice->problem, sizeof choice->problem, "there is no %s device: %s", survey->name,
             survey->problem);
  else if (index >= survey->count)
    snprintf(choice->problem, sizeof choice->problem,
             "there is no device %s:%ld: the last one is %s:%d", survey->name, index, survey->name,
             survey->count - 1);
  else {
    choice->backend = survey->backend;
    choice->index = index < 0 ? tegu_node.rank % survey->count : (int)index;
  }
}

static void take_best(long index, TeguChoice *choice) {
  const TeguSurvey *broken = NULL;
  for (TeguDeviceKind kind = 0; kind < TEGU_KIND_HOST; kind++) {
    const TeguSurvey *survey = may_have_gpu(kind) ? tegu_survey(kind) : NULL;
    if (survey && survey->count > 0) {
      take_from(survey, index, choice);
      return;
    }
    if (survey && survey->broken)
      broken = survey;
  }
  if (broken) {
    snprintf(choice->problem, sizeof choice->problem,
             "this machine has a GPU, but %s. TEGU_DEVICE=host runs without it", broken->problem);
    return;
  }
  choice->for_lack_of_gpu = true;
  take_from(&surveys[TEGU_KIND_HOST], index, choice);
}

// setting = ("auto" | "hip" | "cuda" | "host") [":" index]
TeguChoice tegu_choose_device(const char *setting) {
  TeguChoice choice = {0};
  if (!setting || !*setting)
    setting = "auto";
  size_t length = strcspn(setting, ":");
  const char *digits = setting[length] ? setting + length + 1 : NULL;
  bool well_formed = !digits || (*digits && !digits[strspn(digits, "0123456789")]);
  long index = digits ? strtol(digits, NULL, 10) : -1;
  for (TeguDeviceKind kind = 0; kind <= TEGU_DEVICE_KINDS && well_formed; kind++) {
    const char *name = kind < TEGU_DEVICE_KINDS ? surveys[kind].name : "auto";
    if (strlen(name) != length || strncmp(setting, name, length) != 0)
      continue;
    if (kind < TEGU_DEVICE_KINDS)
      take_from(tegu_survey(kind), index, &choice);
    else
      take_best(index, &choice);
    return choice;
  }
  snprintf(choice.problem, sizeof choice.problem,
           "TEGU_DEVICE is '%.100s'; it takes auto, hip, cuda or host, with an optional :index",
           setting);
  return choice;
}
