// The part of hip.c that has no common spelling, for the CUDA driver and NVRTC.
#ifndef TEGU_GPU_PLUGIN_NVIDIA_H
#define TEGU_GPU_PLUGIN_NVIDIA_H

#include "gpu/plugin/common.h"

#define BACKEND_NAMES .name = "cuda", .compiler = "NVRTC", .toolkit = "CUDA", .takes_turns = true

static int compiler_version(void) {
  int major = 0, minor = 0;
  nvrtcVersion(&major, &minor);
  return 1000 * major + 10 * minor;
}

static int add_vendor_options(bool single_precision, const char **options, int count) {
  options[count++] = "-DTEGU_CUDA=1";
  options[count++] = "--generate-line-info";
  options[count++] = "--fmad=false"; // bodies say what to fuse
  if (compiler_version() >= 12040)
    options[count++] = "--minimal";
  if (compiler_version() >= 12090)
    options[count++] = "--no-cache"; // NVRTC's own would duplicate ours
  if (single_precision) {
    options[count++] = "--ftz=true";
    options[count++] = "--prec-div=false";
    options[count++] = "--prec-sqrt=false";
  }
  return count;
}

// Changing nodes is quicker here. The other way can be asked for, to test it without an AMD GPU.
static bool fixes_graphs(void) {
  return graphs_are("fixed");
}

// The newest architecture that NVRTC knows, up to `wanted`; 0 if there is none.
static int nearest_architecture(int wanted) {
  int count = 0, nearest = 0;
  if (nvrtcGetNumSupportedArchs(&count) != NVRTC_SUCCESS || count < 1)
    return 0;
  int known[count];
  if (nvrtcGetSupportedArchs(known) != NVRTC_SUCCESS)
    return 0;
  for (int i = 0; i < count; i++)
    if (known[i] <= wanted && known[i] > nearest)
      nearest = known[i];
  return nearest;
}

// A card that is newer than the toolkit gets PTX for an older one, which its driver then compiles.
static CodeReader aim_at(const char *target, char option[OPTION_SIZE]) {
  int wanted = (int)strtol(target + strlen("sm_"), NULL, 10);
  int nearest = nearest_architecture(wanted);
  if (nearest && nearest != wanted) {
    snprintf(option, OPTION_SIZE, "--gpu-architecture=compute_%d", nearest);
    return (CodeReader){nvrtcGetPTXSize, nvrtcGetPTX};
  }
  snprintf(option, OPTION_SIZE, "--gpu-architecture=%s", target);
  return (CodeReader){nvrtcGetCUBINSize, nvrtcGetCUBIN};
}

static TeguFailure describe_target(hipDevice_t device, TeguHardware *hardware) {
  int major = 0, minor = 0, shared_bytes = 0, driver = 0, compiler = compiler_version();
  TRY(cuDriverGetVersion(&driver));
  snprintf(hardware->versions, sizeof hardware->versions, "NVRTC %d.%d, driver for CUDA %d.%d",
           compiler / 1000, compiler % 1000 / 10, driver / 1000, driver % 1000 / 10);
  TRY(cuDeviceGetAttribute(&shared_bytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR,
                           device));
  hardware->shared_per_processor = (size_t)shared_bytes;
  TRY(cuDeviceGetAttribute(&hardware->double_ratio,
                           CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, device));
  TRY(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
  TRY(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
  snprintf(hardware->target, sizeof hardware->target, "sm_%d%d", major, minor);
  hardware->has_graphs = true;
  return NULL;
}

static TeguFailure allow_shared_memory(hipFunction_t function, size_t bytes) {
  if (bytes > 32 << 10) // static and dynamic together get 48 KiB without asking
    TRY(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, (int)bytes));
  return NULL;
}

static void set_shape(hipKernelNodeParams *node, const TeguLaunch *launch) {
  node->gridDimX = (unsigned)launch->blocks[0];
  node->gridDimY = (unsigned)launch->blocks[1];
  node->gridDimZ = (unsigned)launch->blocks[2];
  node->blockDimX = (unsigned)launch->threads;
  node->blockDimY = node->blockDimZ = 1;
}

#endif
