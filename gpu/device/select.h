// Which kinds of device there are, and which device a program gets.
#ifndef TEGU_GPU_DEVICE_SELECT_H
#define TEGU_GPU_DEVICE_SELECT_H

#include "gpu/device/backend.h"

// In the order in which `auto` tries them.
typedef enum { TEGU_KIND_HIP, TEGU_KIND_CUDA, TEGU_KIND_HOST, TEGU_DEVICE_KINDS } TeguDeviceKind;

typedef struct {
  const char *name;
  const TeguBackend *backend; // NULL if the plugin did not load
  int count;
  bool broken;       // a GPU seems to be there, but cannot be used
  char problem[512]; // why there is no backend or no device
} TeguSurvey;

// Loads the plugin, which can then compile. Touches no device, and leaves `count` at 0.
const TeguSurvey *tegu_load_backend(TeguDeviceKind kind);
// Also counts the devices.
const TeguSurvey *tegu_survey(TeguDeviceKind kind);

// The kind that compiles for a GPU target such as gfx90a or sm_90. Fatal for any other text, and
// if its plugin does not load.
const TeguBackend *tegu_backend_for_target(const char *target);

// The processes that share this node.
typedef struct {
  int rank, count;
} TeguNode;
extern TeguNode tegu_node;

typedef struct {
  const TeguBackend *backend; // NULL if there is a problem
  int index;
  bool for_lack_of_gpu;
  char problem[1024];
} TeguChoice;

// `setting` is a value of TEGU_DEVICE, or NULL.
TeguChoice tegu_choose_device(const char *setting);

#endif
