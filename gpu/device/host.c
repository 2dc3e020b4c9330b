// The host device. Its work is done by the time a call returns.
#include "gpu/device/host.h"

#include "base/process.h"
#include "base/report.h"
#include "gpu/device/pool.h"
#include "gpu/device/select.h"

#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

enum { SHARED_BYTES = 1 << 20, ALIGNMENT = 256, HUGE_PAGE = 2 << 20, COPY_PIECE = 1 << 18 };

typedef void (*Entry)(const void *arguments, const int block[3], void *shared);

static char *shared_memory; // SHARED_BYTES for each thread
static double marks[TEGU_MARKS];

void tegu_read_proc(const char *file, const char *key, char *value, size_t size) {
  *value = '\0';
  FILE *stream = fopen(file, "re");
  if (!stream)
    return;
  char line[4096];
  size_t length = strlen(key);
  // An empty line ends the first processor's record.
  while (!*value && fgets(line, sizeof line, stream) && *line != '\n') {
    if (strncmp(line, key, length) != 0)
      continue;
    const char *rest = line + length + strspn(line + length, " \t");
    if (*rest == ':') {
      rest += strspn(rest, ": \t");
      snprintf(value, size, "%.*s", (int)strcspn(rest, "\n"), rest);
    }
  }
  fclose(stream);
}

static size_t memory_figure(const char *key) {
  char kibibytes[64];
  tegu_read_proc("/proc/meminfo", key, kibibytes, sizeof kibibytes);
  return *kibibytes ? strtoull(kibibytes, NULL, 10) << 10 : SIZE_MAX;
}

int tegu_host_cores(void) {
  long cores = sysconf(_SC_NPROCESSORS_ONLN) / tegu_node.count;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) < cores)
    cores = CPU_COUNT(&allowed);
  return cores < 1 ? 1 : cores > TEGU_MAX_THREADS ? TEGU_MAX_THREADS : (int)cores;
}

static int wanted_threads(void) {
  const char *setting = getenv("OMP_NUM_THREADS");
  long threads = setting ? strtol(setting, NULL, 10) : 0;
  if (threads < 1)
    return tegu_host_cores();
  return threads > TEGU_MAX_THREADS ? TEGU_MAX_THREADS : (int)threads;
}

static TeguFailure count_devices(int *devices) {
  *devices = 1;
  return NULL;
}

static TeguFailure describe(int index, TeguHardware *hardware) {
  (void)index;
  *hardware = (TeguHardware){.target = "native",
                             .memory_bytes = memory_figure("MemTotal"),
                             .shared_bytes = SHARED_BYTES,
                             .multiprocessors = wanted_threads()};
  tegu_read_proc("/proc/cpuinfo", "model name", hardware->name, sizeof hardware->name);
  if (!*hardware->name)
    snprintf(hardware->name, sizeof hardware->name, "processor");
  return NULL;
}

static TeguFailure open_device(int index) {
  (void)index;
  int threads = tegu_pool_start(wanted_threads());
  shared_memory = aligned_alloc(ALIGNMENT, (size_t)threads * SHARED_BYTES);
  return shared_memory ? NULL : "out of host memory";
}

static TeguFailure nothing_to_do(void) {
  return NULL;
}

static TeguFailure free_bytes(size_t *bytes) {
  *bytes = memory_figure("MemAvailable");
  return NULL;
}

// The system would promise more than it has, and kill the program when it is touched.
static TeguFailure allocate(void **memory, size_t bytes, bool pinned) {
  (void)pinned;
  bool large = bytes >= HUGE_PAGE;
  if ((large && bytes > memory_figure("MemAvailable")) ||
      posix_memalign(memory, large ? HUGE_PAGE : ALIGNMENT, bytes) != 0)
    *memory = NULL;
  else if (large)
    madvise(*memory, bytes, MADV_HUGEPAGE);
  return NULL;
}

static TeguFailure release(void *memory, bool pinned) {
  (void)pinned;
  free(memory);
  return NULL;
}

typedef struct {
  char *to;
  const char *from; // NULL for zeros
  size_t bytes;
} Transfer;

static void transfer_pieces(const void *context, uint32_t first, uint32_t end, int thread) {
  (void)thread;
  const Transfer *transfer = context;
  size_t start = (size_t)first * COPY_PIECE, stop = (size_t)end * COPY_PIECE;
  size_t bytes = (stop < transfer->bytes ? stop : transfer->bytes) - start;
  if (transfer->from)
    memcpy(transfer->to + start, transfer->from + start, bytes);
  else
    memset(transfer->to + start, 0, bytes);
}

static TeguFailure copy(void *to, const void *from, size_t bytes, TeguCopyKind kind) {
  (void)kind;
  uint32_t pieces = (uint32_t)((bytes + COPY_PIECE - 1) / COPY_PIECE);
  tegu_pool_run(transfer_pieces, &(Transfer){to, from, bytes}, pieces);
  return NULL;
}

static TeguFailure clear(void *memory, size_t bytes) {
  return copy(memory, NULL, bytes, TEGU_WITHIN_DEVICE);
}

static TeguFailure query(bool *idle) {
  *idle = true;
  return NULL;
}

static TeguFailure pass_fence(int number) {
  (void)number;
  return NULL;
}

// The loader tells libraries apart by name, and descriptors are reused. So each load spells the
// path in its own way, with the bits of its number as "./" and "/".
static void spell_path(int descriptor, char *path, size_t size) {
  static unsigned loads;
  int length = snprintf(path, size, "/proc/self/fd/");
  for (unsigned bits = ++loads; bits; bits >>= 1)
    length += snprintf(path + length, size - (size_t)length, "%s", bits & 1 ? "./" : "/");
  snprintf(path + length, size - (size_t)length, "%d", descriptor);
}

static TeguFailure load(TeguKernel *kernel, TeguBytes code) {
  if (kernel->shared_bytes > SHARED_BYTES)
    return "it needs more shared memory than a block can have";
  int file = tegu_memory_file(code.bytes, code.size);
  if (file < 0)
    return strerror(errno);
  char path[128];
  spell_path(file, path, sizeof path);
  void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  close(file);
  kernel->handle = library ? dlsym(library, kernel->name) : NULL;
  return kernel->handle ? NULL : dlerror();
}

// In single precision denormals are flushed, as on a GPU: a decaying field is full of them, and
// each costs a hundred cycles.
static void run_blocks(const void *context, uint32_t first, uint32_t end, int thread) {
  const TeguLaunch *launch = context;
  Entry entry = (Entry)launch->kernel->handle;
#ifdef __SSE2__
  enum { FLUSH_DENORMALS = 0x8040 };
  unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | _MM_MASK_MASK | (launch->kernel->single_precision ? FLUSH_DENORMALS : 0));
#endif
  uint32_t width = (uint32_t)launch->blocks[0], height = (uint32_t)launch->blocks[1];
  for (uint32_t i = first; i < end; i++) {
    const int block[3] = {(int)(i % width), (int)(i / width % height), (int)(i / width / height)};
    entry(launch->arguments, block, shared_memory + (size_t)thread * SHARED_BYTES);
  }
#ifdef __SSE2__
  _mm_setcsr(mode);
#endif
}

static TeguFailure launch_kernel(const TeguLaunch *launch) {
  int64_t count = (int64_t)launch->blocks[0] * launch->blocks[1] * launch->blocks[2];
  if (count > INT32_MAX)
    return "it has too many blocks";
  tegu_pool_run(run_blocks, launch, (uint32_t)count);
  return NULL;
}

static TeguFailure mark(int number) {
  marks[number] = tegu_seconds();
  return NULL;
}

static TeguFailure seconds_between(int first, int second, double *seconds) {
  *seconds = marks[second] - marks[first];
  return NULL;
}

const TeguBackend tegu_host_backend = {
    .version = TEGU_BACKEND_VERSION,
    .name = "host",
    .compiler = "the C compiler",
    .identify = tegu_host_identify,
    .compile = tegu_host_compile,
    .count = count_devices,
    .describe = describe,
    .open = open_device,
    .enter = nothing_to_do,
    .allocate = allocate,
    .release = release,
    .free_bytes = free_bytes,
    .copy = copy,
    .clear = clear,
    .wait = nothing_to_do,
    .query = query,
    .fence = pass_fence,
    .wait_for_fence = pass_fence,
    .load = load,
    .launch = launch_kernel,
    .mark = mark,
    .seconds_between = seconds_between,
};
