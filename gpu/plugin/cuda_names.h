// The part of HIP and HIPRTC that hip.c uses, in terms of the CUDA driver and NVRTC.
#ifndef TEGU_GPU_PLUGIN_CUDA_NAMES_H
#define TEGU_GPU_PLUGIN_CUDA_NAMES_H

#include <cuda.h>
#include <nvrtc.h>

#define hipError_t CUresult
#define hipSuccess CUDA_SUCCESS
#define hipErrorNoDevice CUDA_ERROR_NO_DEVICE
#define hipErrorOutOfMemory CUDA_ERROR_OUT_OF_MEMORY
#define hipErrorNotReady CUDA_ERROR_NOT_READY
#define hipErrorDeinitialized CUDA_ERROR_DEINITIALIZED

#define hipInit cuInit
#define hipGetDeviceCount cuDeviceGetCount
#define hipDevice_t CUdevice
#define hipDeviceGet cuDeviceGet
#define hipDeviceGetName cuDeviceGetName
#define hipDeviceTotalMem cuDeviceTotalMem
#define hipDeviceGetAttribute cuDeviceGetAttribute
#define hipDeviceAttributeMultiprocessorCount CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT
#define hipDeviceAttributeMaxSharedMemoryPerBlock                                                  \
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN
#define hipDeviceAttributeWarpSize CU_DEVICE_ATTRIBUTE_WARP_SIZE
#define hipDeviceAttributeL2CacheSize CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE

#define hipStream_t CUstream
#define hipStreamNonBlocking CU_STREAM_NON_BLOCKING
#define hipStreamCreateWithFlags cuStreamCreate
#define hipStreamSynchronize cuStreamSynchronize
#define hipStreamQuery cuStreamQuery
#define hipStreamWaitEvent cuStreamWaitEvent
#define hipEvent_t CUevent
#define hipEventDisableTiming CU_EVENT_DISABLE_TIMING
#define hipEventReleaseToSystem 0 // always so
#define hipEventCreateWithFlags cuEventCreate
#define hipEventRecord cuEventRecord
#define hipEventSynchronize cuEventSynchronize
#define hipEventElapsedTime cuEventElapsedTime

#define hipDeviceptr_t CUdeviceptr
#define hipMalloc(memory, bytes) cuMemAlloc((CUdeviceptr *)(memory), bytes)
#define hipFree(memory) cuMemFree((CUdeviceptr)(memory))
#define hipHostMalloc cuMemHostAlloc
#define hipHostMallocMapped CU_MEMHOSTALLOC_DEVICEMAP
#define hipHostMallocCoherent 0 // always so
#define hipHostFree cuMemFreeHost
#define hipMemGetInfo cuMemGetInfo
#define hipMemcpyAsync(to, from, bytes, kind, stream)                                              \
  cuMemcpyAsync((CUdeviceptr)(to), (CUdeviceptr)(from), bytes, stream)
#define hipMemsetD8Async cuMemsetD8Async

#define hipModule_t CUmodule
#define hipFunction_t CUfunction
#define hipModuleLoadData cuModuleLoadData
#define hipModuleGetFunction cuModuleGetFunction
#define hipModuleLaunchKernel cuLaunchKernel
#define hipFuncGetAttribute cuFuncGetAttribute
#define HIP_FUNC_ATTRIBUTE_NUM_REGS CU_FUNC_ATTRIBUTE_NUM_REGS
#define HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES

#define hipGraph_t CUgraph
#define hipGraphExec_t CUgraphExec
#define hipGraphNode_t CUgraphNode
#define hipKernelNodeParams CUDA_KERNEL_NODE_PARAMS
#define hipGraphCreate cuGraphCreate
#define hipGraphAddKernelNode cuGraphAddKernelNode
#define hipGraphInstantiateWithFlags cuGraphInstantiateWithFlags
#define hipGraphExecKernelNodeSetParams cuGraphExecKernelNodeSetParams
#define hipGraphLaunch cuGraphLaunch
#define hipGraphExecDestroy cuGraphExecDestroy
#define hipGraphDestroy cuGraphDestroy

#define hiprtcProgram nvrtcProgram
#define hiprtcResult nvrtcResult
#define HIPRTC_SUCCESS NVRTC_SUCCESS
#define hiprtcGetErrorString nvrtcGetErrorString
#define hiprtcCreateProgram nvrtcCreateProgram
#define hiprtcCompileProgram nvrtcCompileProgram
#define hiprtcDestroyProgram nvrtcDestroyProgram
#define hiprtcGetProgramLogSize nvrtcGetProgramLogSize
#define hiprtcGetProgramLog nvrtcGetProgramLog

static inline const char *hipGetErrorString(CUresult result) {
  const char *text = NULL;
  return cuGetErrorString(result, &text) == CUDA_SUCCESS ? text : "unknown error";
}

static inline CUresult hipSetDevice(int index) {
  CUdevice device = 0;
  CUcontext context = NULL;
  CUresult result = cuDeviceGet(&device, index);
  if (result == CUDA_SUCCESS)
    result = cuDevicePrimaryCtxRetain(&context, device);
  return result == CUDA_SUCCESS ? cuCtxSetCurrent(context) : result;
}

#endif
