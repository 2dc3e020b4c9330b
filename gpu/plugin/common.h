// The vendor's interface under HIP's names, and what hip.c and each vendor's own part share.
#ifndef TEGU_GPU_PLUGIN_COMMON_H
#define TEGU_GPU_PLUGIN_COMMON_H

#include "gpu/device/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef TEGU_PLUGIN_CUDA
#include "gpu/plugin/cuda_names.h"
#else
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#endif

#define TRY(call)                                                                                  \
  do {                                                                                             \
    TeguFailure failure = check(call, #call);                                                      \
    if (failure)                                                                                   \
      return failure;                                                                              \
  } while (0)

enum { OPTION_SIZE = 300 };

// How to take a compiler's result.
typedef struct {
  hiprtcResult (*size)(hiprtcProgram program, size_t *bytes);
  hiprtcResult (*read)(hiprtcProgram program, char *code);
} CodeReader;

// Work that a program's own exit handlers ask for, after the driver has shut down, is dropped.
static TeguFailure check(hipError_t result, const char *call) {
  static char message[256];
  if (result == hipSuccess || result == hipErrorDeinitialized)
    return NULL;
  int name_length = 0;
  while (call[name_length] && call[name_length] != '(')
    name_length++;
  snprintf(message, sizeof message, "%s (error %d in %.*s)", hipGetErrorString(result), (int)result,
           name_length, call);
  return message;
}

static bool graphs_are(const char *kind) {
  const char *setting = getenv("TEGU_GRAPHS");
  return setting && strcmp(setting, kind) == 0;
}

#endif
