// A stand-in for libcuda.so.1, whose "device" is the heap. It has MOCK_GPUS devices, and the call
// that MOCK_FAILS names fails. With MOCK_MAJOR they are of that generation, and load only PTX. It
// cannot run code, so each launch does what the kernels of stream.unit.c would.
#include "tests/devices/kernels.h"

#include <cuda.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY = 1 << 30, MOST_NODES = 256 };

struct CUfunc_st {
  int shared_limit;
};

struct CUgraphNode_st {
  CUDA_KERNEL_NODE_PARAMS launch;
  Arguments arguments;
  const Arguments *kept;
};

struct CUgraph_st {
  int count;
  struct CUgraphNode_st nodes[MOST_NODES];
};

static _Thread_local bool has_context;

static CUresult outcome(const char *call, CUresult failure) {
  const char *failing = getenv("MOCK_FAILS");
  return failing && strcmp(failing, call) == 0 ? failure : CUDA_SUCCESS;
}

static CUresult in_context(const char *call) {
  return has_context ? outcome(call, CUDA_ERROR_ILLEGAL_ADDRESS) : CUDA_ERROR_INVALID_CONTEXT;
}

static int gpu_count(void) {
  const char *count = getenv("MOCK_GPUS");
  return count ? (int)strtol(count, NULL, 10) : 1;
}

// Kernels then have a second parameter.
static const Arguments *kept_in(void *const *parameters) {
  const char *graphs = getenv("TEGU_GRAPHS");
  return graphs && strcmp(graphs, "fixed") == 0 ? *(const Arguments **)parameters[1] : NULL;
}

CUresult cuDriverGetVersion(int *driverVersion) {
  *driverVersion = 12040;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **pStr) {
  *pStr = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "an illegal memory access" : "a mock error";
  return CUDA_SUCCESS;
}

CUresult cuInit(unsigned Flags) {
  (void)Flags;
  return gpu_count() ? outcome("cuInit", CUDA_ERROR_SYSTEM_DRIVER_MISMATCH) : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDeviceGetCount(int *count) {
  *count = gpu_count();
  return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
  *device = ordinal;
  return ordinal < gpu_count() ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev) {
  strncpy(name, dev ? "Other mock" : "First mock", (size_t)len);
  return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice dev) {
  (void)dev;
  *bytes = MEMORY;
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev) {
  (void)dev;
  const char *major = getenv("MOCK_MAJOR");
  *pi = attrib == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR
            ? (int)strtol(major ? major : "8", NULL, 10)
        : attrib == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN ? 100 << 10
                                                                          : 6;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *pctx, CUdevice dev) {
  (void)dev;
  *pctx = (CUcontext)&has_context;
  return outcome("cuDevicePrimaryCtxRetain", CUDA_ERROR_DEVICE_UNAVAILABLE);
}

CUresult cuCtxSetCurrent(CUcontext ctx) {
  has_context = ctx != NULL;
  return CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *phStream, unsigned Flags) {
  (void)phStream, (void)Flags;
  return in_context("cuStreamCreate");
}

CUresult cuStreamSynchronize(CUstream hStream) {
  (void)hStream;
  return in_context("cuStreamSynchronize");
}

CUresult cuStreamQuery(CUstream hStream) {
  static int queries;
  (void)hStream;
  return ++queries % 3 ? CUDA_ERROR_NOT_READY : in_context("cuStreamQuery");
}

CUresult cuMemHostAlloc(void **pp, size_t bytesize, unsigned Flags) {
  (void)Flags;
  return bytesize > MEMORY || posix_memalign(pp, 256, bytesize) ? CUDA_ERROR_OUT_OF_MEMORY
                                                                : in_context("cuMemHostAlloc");
}

CUresult cuMemAlloc(CUdeviceptr *dptr, size_t bytesize) {
  return cuMemHostAlloc((void **)dptr, bytesize, 0);
}

CUresult cuMemFreeHost(void *p) {
  free(p);
  return in_context("cuMemFreeHost");
}

CUresult cuMemFree(CUdeviceptr dptr) {
  return cuMemFreeHost((void *)dptr);
}

CUresult cuMemGetInfo(size_t *free, size_t *total) {
  *free = *total = MEMORY;
  return in_context("cuMemGetInfo");
}

CUresult cuMemcpyAsync(CUdeviceptr dst, CUdeviceptr src, size_t ByteCount, CUstream hStream) {
  (void)hStream;
  memcpy((void *)dst, (void *)src, ByteCount);
  return in_context("cuMemcpyAsync");
}

CUresult cuMemsetD8Async(CUdeviceptr dstDevice, unsigned char uc, size_t N, CUstream hStream) {
  (void)hStream;
  memset((void *)dstDevice, uc, N);
  return in_context("cuMemsetD8Async");
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  (void)module;
  bool valid = getenv("MOCK_MAJOR") ? strstr(image, "\n.target sm_") != NULL
                                    : memcmp(image, "\177ELF", 4) == 0;
  return valid ? in_context("cuModuleLoadData") : CUDA_ERROR_INVALID_IMAGE;
}

CUresult cuModuleGetFunction(CUfunction *hfunc, CUmodule hmod, const char *name) {
  static struct CUfunc_st functions[64];
  static int count;
  (void)hmod, (void)name;
  *hfunc = &functions[count++ % 64];
  (*hfunc)->shared_limit = 48 << 10;
  return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int *pi, CUfunction_attribute attrib, CUfunction hfunc) {
  (void)attrib, (void)hfunc;
  *pi = 0;
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction hfunc, CUfunction_attribute attrib, int value) {
  if (attrib == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
    hfunc->shared_limit = value;
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction f, unsigned gridDimX, unsigned gridDimY, unsigned gridDimZ,
                        unsigned blockDimX, unsigned blockDimY, unsigned blockDimZ,
                        unsigned sharedMemBytes, CUstream hStream, void **kernelParams,
                        void **extra) {
  (void)hStream, (void)extra;
  if (blockDimX * blockDimY * blockDimZ != 64 || (int)sharedMemBytes > f->shared_limit)
    return CUDA_ERROR_INVALID_VALUE;
  const Arguments *a = kept_in(kernelParams) ? kept_in(kernelParams) : kernelParams[0];
  for (unsigned i = 0; i < gridDimX * gridDimY * gridDimZ; i++)
    a->values[i] = sharedMemBytes ? a->values[i] ^ a->term : a->factor * a->values[i] + a->term;
  return in_context("cuLaunchKernel");
}

CUresult cuGraphCreate(CUgraph *phGraph, unsigned flags) {
  (void)flags;
  *phGraph = calloc(1, sizeof **phGraph);
  return in_context("cuGraphCreate");
}

static CUresult set_node(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *launch) {
  *node = (struct CUgraphNode_st){*launch, *(Arguments *)launch->kernelParams[0],
                                  kept_in(launch->kernelParams)};
  return CUDA_SUCCESS;
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec hGraphExec, CUgraphNode hNode,
                                        const CUDA_KERNEL_NODE_PARAMS *nodeParams) {
  (void)hGraphExec;
  set_node(hNode, nodeParams);
  return in_context("cuGraphExecKernelNodeSetParams");
}

CUresult cuGraphAddKernelNode(CUgraphNode *phGraphNode, CUgraph hGraph,
                              const CUgraphNode *dependencies, size_t numDependencies,
                              const CUDA_KERNEL_NODE_PARAMS *nodeParams) {
  *phGraphNode = &hGraph->nodes[hGraph->count];
  if (hGraph->count++ > 0 && (numDependencies != 1 || *dependencies != *phGraphNode - 1))
    return CUDA_ERROR_INVALID_VALUE;
  return set_node(*phGraphNode, nodeParams);
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *phGraphExec, CUgraph hGraph,
                                     unsigned long long flags) {
  (void)flags;
  *phGraphExec = (CUgraphExec)hGraph;
  return CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec hGraphExec, CUstream hStream) {
  CUgraph graph = (CUgraph)hGraphExec;
  CUresult result = CUDA_SUCCESS;
  for (CUgraphNode node = graph->nodes; !result && node < graph->nodes + graph->count; node++) {
    const CUDA_KERNEL_NODE_PARAMS *p = &node->launch;
    result = cuLaunchKernel(p->func, p->gridDimX, p->gridDimY, p->gridDimZ, p->blockDimX,
                            p->blockDimY, p->blockDimZ, p->sharedMemBytes, hStream,
                            (void *[]){&node->arguments, &node->kept}, NULL);
  }
  return result;
}

CUresult cuGraphExecDestroy(CUgraphExec hGraphExec) {
  (void)hGraphExec;
  return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph hGraph) {
  free(hGraph);
  return CUDA_SUCCESS;
}
