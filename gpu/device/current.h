// The open device, for the files of this folder and the profiler.
#ifndef TEGU_GPU_DEVICE_CURRENT_H
#define TEGU_GPU_DEVICE_CURRENT_H

#include "gpu/device/backend.h"

typedef struct {
  const TeguBackend *backend; // NULL until the device is chosen
  TeguHardware hardware;
  TeguDeviceInfo info;
  bool has_side_stream;
  const char *last_kernel; // faults surface in some later call, so messages name it
} TeguCurrent;

extern TeguCurrent tegu_current;

// The backend, opened and made ready for this thread.
const TeguBackend *tegu_enter_device(void);
// The same, with all launches that were held back on the stream.
const TeguBackend *tegu_stream(void);
// Fatal on failure: "cannot ACTION SUBJECT on DEVICE: FAILURE". `subject` may be NULL.
void tegu_device_check(TeguFailure failure, const char *action, const char *subject);

void tegu_submit_held_launches(void);

#endif
