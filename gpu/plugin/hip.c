// The GPU driver. It is built as two plugins: against ROCm, and with TEGU_PLUGIN_CUDA against the
// CUDA driver and NVRTC.
#ifdef TEGU_PLUGIN_CUDA
#include "gpu/plugin/nvidia.h"
#else
#include "gpu/plugin/amd.h"
#endif

enum { MAX_OPTIONS = 16 };

static int device_index;
static hipStream_t stream;
static hipEvent_t marks[TEGU_MARKS], fences[TEGU_FENCES];

// ---- Compiling ----------------------------------------------------------------------------------

static int list_options(bool single_precision, const char *options[MAX_OPTIONS]) {
  options[0] = "-std=c++20";
  options[1] = "-w";
  int count = add_vendor_options(single_precision, options, 2);
  if (fixes_graphs())
    options[count++] = "-DTEGU_KEPT_ARGUMENTS=1";
  return count;
}

static void identify(bool single_precision, char identity[TEGU_IDENTITY_SIZE]) {
  const char *options[MAX_OPTIONS];
  int count = list_options(single_precision, options);
  int length = snprintf(identity, TEGU_IDENTITY_SIZE, "%d", compiler_version());
  for (int i = 0; i < count; i++)
    length += snprintf(identity + length, (size_t)(TEGU_IDENTITY_SIZE - length), " %s", options[i]);
}

static char *read_log(hiprtcProgram program, hiprtcResult result) {
  enum { ROOM_FOR_RESULT = 128 };
  size_t size = 0;
  if (!program || hiprtcGetProgramLogSize(program, &size) != HIPRTC_SUCCESS)
    size = 0;
  char *log = calloc(size + ROOM_FOR_RESULT, 1);
  if (log && (size <= 1 || hiprtcGetProgramLog(program, log) != HIPRTC_SUCCESS))
    snprintf(log, ROOM_FOR_RESULT, "error: %s", hiprtcGetErrorString(result));
  return log;
}

static bool compile(const TeguKernel *kernel, const char *target, TeguBytes *code, char **log) {
  const char *options[MAX_OPTIONS];
  int count = list_options(kernel->single_precision, options);
  char architecture[OPTION_SIZE];
  CodeReader reader = aim_at(target, architecture);
  options[count++] = architecture;

  hiprtcProgram program = NULL;
  hiprtcResult result = hiprtcCreateProgram(&program, kernel->source, "tegu-kernel", 0, NULL, NULL);
  if (result == HIPRTC_SUCCESS)
    result = hiprtcCompileProgram(program, count, options);
  if (result == HIPRTC_SUCCESS)
    result = reader.size(program, &code->size);
  if (result == HIPRTC_SUCCESS && code->size > 0 && (code->bytes = malloc(code->size)))
    result = reader.read(program, code->bytes);
  bool compiled = result == HIPRTC_SUCCESS && code->bytes;
  if (!compiled)
    *log = read_log(program, result);
  if (program)
    hiprtcDestroyProgram(&program);
  return compiled;
}

// ---- Devices and memory -------------------------------------------------------------------------

static TeguFailure count_devices(int *devices) {
  *devices = 0;
  hipError_t started = hipInit(0);
  // Where there is no GPU, some releases of ROCm say so only when asked for the count.
  hipError_t counted = started == hipErrorNoDevice ? started : hipGetDeviceCount(devices);
  if (counted == hipErrorNoDevice)
    return NULL;
  return started != hipSuccess ? check(started, "hipInit") : check(counted, "hipGetDeviceCount");
}

static TeguFailure describe(int index, TeguHardware *hardware) {
  hipDevice_t device = 0;
  int shared_bytes = 0, l2_bytes = 0;
  TRY(hipDeviceGet(&device, index));
  TRY(hipDeviceGetName(hardware->name, sizeof hardware->name, device));
  TRY(hipDeviceTotalMem(&hardware->memory_bytes, device));
  TRY(hipDeviceGetAttribute(&hardware->multiprocessors, hipDeviceAttributeMultiprocessorCount,
                            device));
  TRY(hipDeviceGetAttribute(&shared_bytes, hipDeviceAttributeMaxSharedMemoryPerBlock, device));
  TRY(hipDeviceGetAttribute(&hardware->lanes, hipDeviceAttributeWarpSize, device));
  TRY(hipDeviceGetAttribute(&l2_bytes, hipDeviceAttributeL2CacheSize, device));
  hardware->shared_bytes = (size_t)shared_bytes;
  hardware->l2_bytes = (size_t)l2_bytes;
  hardware->fixes_graphs = fixes_graphs();
  TeguFailure refusal = describe_target(device, hardware);
  hardware->has_graphs = hardware->has_graphs && !graphs_are("0");
  return refusal;
}

static TeguFailure enter(void) {
  TRY(hipSetDevice(device_index));
  return NULL;
}

static TeguFailure open_device(int index) {
  device_index = index;
  TRY(hipSetDevice(index));
  TRY(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  return NULL;
}

static TeguFailure allocate(void **memory, size_t bytes, bool pinned) {
  hipError_t result =
      pinned ? hipHostMalloc(memory, bytes, hipHostMallocMapped | hipHostMallocCoherent)
             : hipMalloc(memory, bytes);
  if (result != hipSuccess)
    *memory = NULL;
  if (result == hipErrorOutOfMemory)
    return NULL;
  return check(result, pinned ? "hipHostMalloc" : "hipMalloc");
}

static TeguFailure release(void *memory, bool pinned) {
  TRY(hipStreamSynchronize(stream));
  if (pinned)
    TRY(hipHostFree(memory));
  else
    TRY(hipFree(memory));
  return NULL;
}

static TeguFailure free_bytes(size_t *bytes) {
  size_t total = 0;
  TRY(hipMemGetInfo(bytes, &total));
  return NULL;
}

static TeguFailure copy(void *to, const void *from, size_t bytes, TeguCopyKind kind) {
  (void)kind; // the addresses tell, and pinned memory may stand on either side
  TRY(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream));
  return NULL;
}

static TeguFailure clear(void *memory, size_t bytes) {
  TRY(hipMemsetD8Async((hipDeviceptr_t)memory, 0, bytes, stream));
  return NULL;
}

static TeguFailure wait_for_stream(void) {
  TRY(hipStreamSynchronize(stream));
  return NULL;
}

static TeguFailure query(bool *idle) {
  hipError_t result = hipStreamQuery(stream);
  *idle = result != hipErrorNotReady;
  return *idle ? check(result, "hipStreamQuery") : NULL;
}

static TeguFailure fence(int number) {
  if (!fences[number])
    TRY(hipEventCreateWithFlags(&fences[number], hipEventDisableTiming | hipEventReleaseToSystem));
  TRY(hipEventRecord(fences[number], stream));
  return NULL;
}

static TeguFailure wait_for_fence(int number) {
  TRY(hipEventSynchronize(fences[number]));
  return NULL;
}

static TeguFailure mark(int number) {
  if (!marks[number])
    TRY(hipEventCreateWithFlags(&marks[number], 0));
  TRY(hipEventRecord(marks[number], stream));
  return NULL;
}

static TeguFailure seconds_between(int first, int second, double *seconds) {
  float milliseconds = 0;
  TRY(hipEventElapsedTime(&milliseconds, marks[first], marks[second]));
  *seconds = 1e-3 * milliseconds;
  return NULL;
}

// ---- Kernels and graphs -------------------------------------------------------------------------

static TeguFailure load(TeguKernel *kernel, TeguBytes code) {
  hipModule_t module = NULL;
  hipFunction_t function = NULL;
  TRY(hipModuleLoadData(&module, code.bytes));
  TRY(hipModuleGetFunction(&function, module, kernel->name));
  TRY(hipFuncGetAttribute(&kernel->registers, HIP_FUNC_ATTRIBUTE_NUM_REGS, function));
  TRY(hipFuncGetAttribute(&kernel->spilled_bytes, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function));
  kernel->handle = function;
  return allow_shared_memory(function, kernel->shared_bytes);
}

// A driver reads as many parameters as the kernel has.
static TeguFailure launch_in(hipStream_t queue, const TeguLaunch *launch) {
  void *kept = NULL, *parameters[] = {(void *)launch->arguments, &kept};
  const int *blocks = launch->blocks;
  TRY(hipModuleLaunchKernel(launch->kernel->handle, (unsigned)blocks[0], (unsigned)blocks[1],
                            (unsigned)blocks[2], (unsigned)launch->threads, 1, 1,
                            (unsigned)launch->kernel->shared_bytes, queue, parameters, NULL));
  return NULL;
}

static TeguFailure launch_kernel(const TeguLaunch *launch) {
  return launch_in(stream, launch);
}

// The second runs in a side stream, which the main one then waits for.
static TeguFailure launch_pair(const TeguLaunch *first, const TeguLaunch *second) {
  static hipStream_t side;
  static hipEvent_t parted, joined;
  if (!side) {
    TRY(hipStreamCreateWithFlags(&side, hipStreamNonBlocking));
    TRY(hipEventCreateWithFlags(&parted, hipEventDisableTiming));
    TRY(hipEventCreateWithFlags(&joined, hipEventDisableTiming));
  }
  TRY(hipEventRecord(parted, stream));
  TeguFailure refusal = launch_in(stream, first);
  if (refusal)
    return refusal;
  TRY(hipStreamWaitEvent(side, parted, 0));
  if ((refusal = launch_in(side, second)))
    return refusal;
  TRY(hipEventRecord(joined, side));
  TRY(hipStreamWaitEvent(stream, joined, 0));
  return NULL;
}

struct TeguGraph {
  hipGraph_t graph; // owns the nodes, by which the executable graph is changed
  hipGraphExec_t executable;
  hipGraphNode_t nodes[];
};

static hipKernelNodeParams describe_node(const TeguLaunch *launch, void **parameters) {
  hipKernelNodeParams node = {.func = launch->kernel->handle,
                              .sharedMemBytes = (unsigned)launch->kernel->shared_bytes,
                              .kernelParams = parameters};
  set_shape(&node, launch);
  return node;
}

static TeguFailure graph_new(TeguGraph **result, const TeguLaunch *launches, void *const *kept,
                             int count) {
  TeguGraph *graph = calloc(1, sizeof *graph + (size_t)count * sizeof(hipGraphNode_t));
  *result = graph;
  if (!graph)
    return "out of host memory";
  TRY(hipGraphCreate(&graph->graph, 0));
  for (int i = 0; i < count; i++) {
    void *parameters[] = {(void *)launches[i].arguments, (void *)&kept[i]};
    hipKernelNodeParams node = describe_node(&launches[i], parameters);
    TRY(hipGraphAddKernelNode(&graph->nodes[i], graph->graph, i ? &graph->nodes[i - 1] : NULL,
                              i ? 1 : 0, &node));
  }
  TRY(hipGraphInstantiateWithFlags(&graph->executable, graph->graph, 0));
  return NULL;
}

static TeguFailure graph_change(TeguGraph *graph, int index, const TeguLaunch *launch) {
  void *parameters[] = {(void *)launch->arguments};
  hipKernelNodeParams node = describe_node(launch, parameters);
  TRY(hipGraphExecKernelNodeSetParams(graph->executable, graph->nodes[index], &node));
  return NULL;
}

static TeguFailure graph_replay(TeguGraph *graph) {
  TRY(hipGraphLaunch(graph->executable, stream));
  return NULL;
}

static void graph_free(TeguGraph *graph) {
  hipGraphExecDestroy(graph->executable);
  hipGraphDestroy(graph->graph);
  free(graph);
}

const TeguBackend tegu_backend = {
    .version = TEGU_BACKEND_VERSION,
    BACKEND_NAMES,
    .identify = identify,
    .compile = compile,
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .enter = enter,
    .allocate = allocate,
    .release = release,
    .free_bytes = free_bytes,
    .copy = copy,
    .clear = clear,
    .wait = wait_for_stream,
    .query = query,
    .fence = fence,
    .wait_for_fence = wait_for_fence,
    .load = load,
    .launch = launch_kernel,
    .launch_pair = launch_pair,
    .mark = mark,
    .seconds_between = seconds_between,
    .graph_new = graph_new,
    .graph_change = graph_change,
    .graph_replay = graph_replay,
    .graph_free = graph_free,
};
