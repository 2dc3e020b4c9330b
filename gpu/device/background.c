// Each worker is a thread that waits for a compiler in a child process, which can be ended at any
// time. Workers start when there are orders, and end when there are none.
#include "gpu/device/background.h"

#include "base/map.h"
#include "base/process.h"
#include "base/report.h"
#include "gpu/device/host.h"
#include "gpu/device/kernels.h"
#include "gpu/device/pool.h"
#include "gpu/device/warm.h"
#include "gpu/profile.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// How long a program that has ended gives its compilers, so that the next run is mostly warm.
enum { GRACE_SECONDS = 3 };

typedef enum { UNPLACED, QUEUED, COMPILING, BUILT, DELIVERED } State;

typedef struct Order {
  TeguKernel *kernel;
  TeguBuild build;
  _Atomic State state;
  _Atomic pid_t compiler;
  bool is_abandoned;
  struct Order *next, *older; // in the queue; among all orders
} Order;

static TeguMap orders_by_kernel;
static Order *newest;
static pid_t owner; // of the workers, once there have been any

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;
// Under the lock.
static Order *queue;
static int worker_count, usual_workers;

TeguCompiling tegu_compiling(void) {
  static const char *const names[] = {"background", "wait", "never"};
  static int choice = -1;
  if (choice < 0) {
    const char *text = getenv("TEGU_COMPILE");
    int named = text && *text ? TEGU_COMPILE_NEVER : 0;
    while (text && *text && named >= 0 && strcmp(text, names[named]) != 0)
      named--;
    if (named < 0)
      tegu_fatal("TEGU_COMPILE is '%s'; it takes background, wait or never", text);
    choice = tegu_profiling || tegu_is_warming() ? TEGU_COMPILE_AND_WAIT : named;
  }
  return (TeguCompiling)choice;
}

// ---- Workers ------------------------------------------------------------------------------------

// The link that leads to the order, or with NULL the queue's last link.
static Order **link_to(const Order *order) {
  Order **link = &queue;
  while (*link != order)
    link = &(*link)->next;
  return link;
}

static void enqueue(Order *order, Order **link) {
  order->state = QUEUED;
  order->next = *link;
  *link = order;
}

// A kernel that another process is compiling goes to the back, so that ranks share the work.
static void take_first_order(void) {
  Order *order = queue;
  queue = order->next;
  order->state = COMPILING;
  pthread_mutex_unlock(&lock);
  tegu_show_filters_in(&order->compiler);
  const bool is_built = tegu_build_try(&order->build, true);
  if (!is_built)
    usleep(2000);
  pthread_mutex_lock(&lock);
  if (is_built)
    order->state = BUILT;
  else
    enqueue(order, link_to(NULL));
  pthread_cond_broadcast(&progress);
}

// A worker beyond the usual number was started for one urgent order.
static void *work(void *unused) {
  pthread_mutex_lock(&lock);
  for (bool is_new = true; queue && (is_new || worker_count <= usual_workers); is_new = false)
    take_first_order();
  worker_count--;
  pthread_cond_broadcast(&progress);
  pthread_mutex_unlock(&lock);
  return unused;
}

static void start_worker(void) {
  pthread_t thread;
  const int error = tegu_start_thread(&thread, work, NULL);
  if (!error) {
    pthread_detach(thread);
    worker_count++;
  } else if (!worker_count) {
    pthread_mutex_unlock(&lock);
    tegu_fatal("cannot start a thread to compile kernels: %s", strerror(error));
  }
}

// ---- The program's end --------------------------------------------------------------------------

// A kernel that an earlier run gave up might never arrive if this one did the same.
static bool has_overdue_order(void) {
  for (const Order *order = newest; order; order = order->older)
    if ((order->state == QUEUED || order->state == COMPILING) && !order->is_abandoned &&
        order->build.was_abandoned)
      return true;
  return false;
}

static void wait_for_workers(void) {
  static struct timespec deadline;
  if (!deadline.tv_sec) {
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += GRACE_SECONDS;
  }
  while (!tegu_is_failing() && worker_count > 0 &&
         pthread_cond_timedwait(&progress, &lock, &deadline) == 0)
    ;
  while (!tegu_is_failing() && worker_count > 0 && has_overdue_order())
    pthread_cond_wait(&progress, &lock);
}

static void abandon(Order *order) {
  order->is_abandoned = true;
  tegu_stats.abandoned++;
  if (!tegu_is_failing())
    tegu_build_abandon(&order->build);
  const pid_t compiler = order->compiler;
  if (compiler > 0)
    kill(-compiler, SIGHUP); // after which a compiler removes its temporary files
  *tegu_map_place(&orders_by_kernel, &order->kernel, sizeof(TeguKernel *)) = NULL;
}

// A later handler may still run loops. It then orders their kernels again, and this runs again.
static void stop(void) {
  if (getpid() != owner)
    return;
  fflush(NULL);
  pthread_mutex_lock(&lock);
  wait_for_workers();
  queue = NULL;
  usual_workers = 0;
  for (Order *order = newest; order; order = order->older)
    if (order->state == BUILT) {
      tegu_stats.compiled += order->build.compiled;
      order->build.compiled = false;
    } else if ((order->state == QUEUED || order->state == COMPILING) && !order->is_abandoned) {
      abandon(order);
    }
  pthread_mutex_unlock(&lock);
}

// ---- Orders -------------------------------------------------------------------------------------

static Order *order_of(const TeguKernel *kernel) {
  void **place = tegu_map_place(&orders_by_kernel, &kernel, sizeof(TeguKernel *));
  if (!*place) {
    Order *order = tegu_allocate(1, sizeof *order);
    order->kernel = (TeguKernel *)kernel;
    order->build = (TeguBuild){.kernel = kernel, .target = tegu_own_target()};
    order->older = newest;
    *place = newest = order;
  }
  return *place;
}

static void deliver(Order *order) {
  order->state = DELIVERED;
  tegu_build_finish(&order->build);
  tegu_load_built(order->kernel, &order->build);
}

// A GPU needs one core to feed it.
static void prepare_workers(void) {
  owner = getpid();
  usual_workers = tegu_host_cores() - (!tegu_device()->is_host && tegu_host_cores() > 1);
  tegu_at_exit(stop);
}

static void place(Order *order) {
  if (tegu_build_from_cache(&order->build)) {
    deliver(order);
    return;
  }
  pthread_mutex_lock(&lock);
  if (!usual_workers)
    prepare_workers();
  enqueue(order, link_to(NULL));
  if (worker_count < usual_workers)
    start_worker();
  pthread_mutex_unlock(&lock);
}

void tegu_order_kernel(TeguKernel *kernel) {
  if (tegu_compiling() == TEGU_COMPILE_NEVER)
    return;
  const double start = tegu_seconds();
  place(order_of(kernel));
  tegu_profile_compilation(start);
}

bool tegu_cache_was_cold(void) {
  return owner != 0;
}

bool tegu_kernel_has_arrived(const TeguKernel *kernel) {
  if (!kernel->handle && order_of(kernel)->state == BUILT)
    deliver(order_of(kernel));
  return kernel->handle != NULL;
}

static void hurry(Order *order) {
  Order **link = link_to(order);
  *link = order->next;
  enqueue(order, &queue);
  start_worker();
}

void tegu_await_either(const TeguKernel *kernel, const TeguKernel *other) {
  const double start = tegu_seconds();
  Order *order = order_of(kernel), *second = other ? order_of(other) : order;
  if (order->state == UNPLACED)
    place(order);
  pthread_mutex_lock(&lock);
  for (bool is_first = true; order->state < BUILT && second->state < BUILT; is_first = false) {
    if (order->state == QUEUED && (is_first || !worker_count))
      hurry(order);
    pthread_cond_wait(&progress, &lock);
  }
  pthread_mutex_unlock(&lock);
  if (order->state == BUILT)
    deliver(order);
  if (second->state == BUILT)
    deliver(second);
  tegu_profile_compilation(start);
}
