// The part of hip.c that has no common spelling, for ROCm.
#ifndef TEGU_GPU_PLUGIN_AMD_H
#define TEGU_GPU_PLUGIN_AMD_H

#include "gpu/plugin/common.h"

#define BACKEND_NAMES .name = "hip", .compiler = "HIPRTC", .toolkit = "ROCm", .compiles_apart = true

// hiprtcVersion() gives the same answer in every release, and some releases report theirs only
// when they find a GPU.
static int compiler_version(void) {
  int version = 0;
  return hipRuntimeGetVersion(&version) == hipSuccess ? version : HIP_VERSION;
}

static int add_vendor_options(bool single_precision, const char **options, int count) {
  options[count++] = "-DTEGU_HIP=1";
  options[count++] = "-O3";
  options[count++] = "-ffp-contract=off"; // bodies say what to fuse
  if (single_precision) {
    options[count++] = "-fgpu-flush-denormals-to-zero";
    options[count++] = "-fno-hip-fp32-correctly-rounded-divide-sqrt";
  }
  return count;
}

// From ROCm 6.2, each change of a node takes fresh memory until the graph is destroyed, and skips
// the flush after which the GPU is sure to see the new arguments.
static bool fixes_graphs(void) {
  return !graphs_are("0");
}

static CodeReader aim_at(const char *target, char option[OPTION_SIZE]) {
  snprintf(option, OPTION_SIZE, "--gpu-architecture=%s", target);
  return (CodeReader){hiprtcGetCodeSize, hiprtcGetCode};
}

// HIP has no query for this. Only data-centre cards are quick.
static int double_ratio_of(const char *target) {
  long model = strtol(target + strlen("gfx"), NULL, 16);
  if (model == 0x906 || model == 0x908)
    return 2;
  if (model == 0x90a || (model >= 0x940 && model < 0x1000))
    return 1;
  return model < 0x1100 ? 16 : 32;
}

static TeguFailure describe_target(hipDevice_t device, TeguHardware *hardware) {
  hipDeviceProp_t properties;
  TRY(hipGetDeviceProperties(&properties, device));
  snprintf(hardware->target, sizeof hardware->target, "%s", properties.gcnArchName);
  int version = compiler_version();
  snprintf(hardware->versions, sizeof hardware->versions,
           "HIP %d.%d.%d, with a plugin built for %d.%d", version / 10000000,
           version / 100000 % 100, version % 100000, HIP_VERSION_MAJOR, HIP_VERSION_MINOR);
  hardware->shared_per_processor = properties.maxSharedMemoryPerMultiProcessor;
  hardware->double_ratio = double_ratio_of(hardware->target);
  hardware->has_graphs = version >= 50600000;
  return NULL;
}

static TeguFailure allow_shared_memory(hipFunction_t function, size_t bytes) {
  (void)function, (void)bytes; // a block may have all of it without asking
  return NULL;
}

static void set_shape(hipKernelNodeParams *node, const TeguLaunch *launch) {
  const int *blocks = launch->blocks;
  node->gridDim = (dim3){(uint32_t)blocks[0], (uint32_t)blocks[1], (uint32_t)blocks[2]};
  node->blockDim = (dim3){(uint32_t)launch->threads, 1, 1};
}

#endif
