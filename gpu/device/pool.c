// Each thread has a lane of items, the same from one run to the next so that its data stay in its
// cache, and takes from other lanes when its own is empty. A run ends when its items are done, not
// when every thread has turned up: on a loaded machine the caller just does more of them.
#include "gpu/device/pool.h"

#include "base/report.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CACHE_LINE = 64, STACK_BYTES = 16 << 20, SPINS_BETWEEN_YIELDS = 64 };
static const double spin_seconds = 2e-4;

// A number that threads wait on.
typedef struct {
  _Alignas(CACHE_LINE) _Atomic uint32_t value;
  _Atomic int sleepers;
} Signal;

typedef struct {
  _Alignas(CACHE_LINE) _Atomic uint64_t range; // first item << 32 | end
} Lane;

static Lane lanes[TEGU_MAX_THREADS];
static Signal runs_started, items_left;
static _Atomic int thread_count = 1;
// Read only while holding an item, which keeps the run from ending.
static TeguWork current_work;
static const void *current_context;

static void wait_while(Signal *signal, uint32_t value) {
  double deadline = 0;
  do {
    for (int i = 0; i < SPINS_BETWEEN_YIELDS; i++) {
      if (signal->value != value)
        return;
#ifdef __SSE2__
      __builtin_ia32_pause();
#endif
    }
    if (deadline == 0)
      deadline = tegu_seconds() + spin_seconds;
    else if (signal == &runs_started) // the caller keeps its core: the program waits for it
      sched_yield();
  } while (tegu_seconds() < deadline);
  signal->sleepers++;
  while (signal->value == value)
    syscall(SYS_futex, &signal->value, FUTEX_WAIT_PRIVATE, value, NULL, NULL, 0);
  signal->sleepers--;
}

static void wake(Signal *signal) {
  if (signal->sleepers > 0)
    syscall(SYS_futex, &signal->value, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

// The owner takes from the front and others from the back, a quarter of what is left at a time.
static uint32_t empty_lane(int lane, int thread) {
  uint32_t done = 0;
  uint64_t range = lanes[lane].range;
  while ((uint32_t)(range >> 32) < (uint32_t)range) {
    uint32_t first = (uint32_t)(range >> 32), end = (uint32_t)range, count = (end - first + 3) / 4;
    bool owner = lane == thread;
    uint64_t rest = owner ? range + ((uint64_t)count << 32) : range - count;
    if (!atomic_compare_exchange_weak(&lanes[lane].range, &range, rest))
      continue;
    first = owner ? first : end - count;
    current_work(current_context, first, first + count, thread);
    done += count;
    range = lanes[lane].range;
  }
  return done;
}

static void take_part(int thread) {
  uint32_t done = 0;
  for (int i = 0, threads = thread_count; i < threads; i++)
    done += empty_lane((thread + i) % threads, thread);
  if (done > 0 && atomic_fetch_sub(&items_left.value, done) == done)
    wake(&items_left);
}

static void *serve(void *lane) {
  int thread = (int)((Lane *)lane - lanes);
  for (uint32_t seen = 0;;) {
    wait_while(&runs_started, seen);
    seen = runs_started.value;
    take_part(thread);
  }
  return NULL;
}

int tegu_start_thread(pthread_t *thread, void *(*function)(void *), void *argument) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  int error = pthread_create(thread, &attributes, function, argument);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return error;
}

int tegu_pool_start(int threads) {
  pthread_t thread;
  while (thread_count < threads && tegu_start_thread(&thread, serve, &lanes[thread_count]) == 0) {
    pthread_detach(thread);
    thread_count++;
  }
  return thread_count;
}

void tegu_pool_run(TeguWork work, const void *context, uint32_t count) {
  uint64_t threads = (uint64_t)thread_count;
  if (threads == 1 || count <= 1) {
    work(context, 0, count, 0);
    return;
  }
  current_work = work;
  current_context = context;
  items_left.value = count;
  for (uint64_t i = 0; i < threads; i++) {
    uint64_t first = (count * i + threads - 1) / threads;
    uint64_t end = (count * (i + 1) + threads - 1) / threads;
    atomic_store_explicit(&lanes[i].range, first << 32 | end, memory_order_release);
  }
  runs_started.value++;
  wake(&runs_started);
  take_part(0);
  for (uint32_t left; (left = items_left.value) != 0;)
    wait_while(&items_left, left);
}
