// The threads of the host device.
#ifndef TEGU_GPU_DEVICE_POOL_H
#define TEGU_GPU_DEVICE_POOL_H

#include <pthread.h>
#include <stdint.h>

enum { TEGU_MAX_THREADS = 256 };

// Does the items first <= item < end. `thread` is below the pool's size, and 0 for the caller.
typedef void (*TeguWork)(const void *context, uint32_t first, uint32_t end, int thread);

// Returns the number of threads that it could get, the caller included.
int tegu_pool_start(int threads);
// Returns when all `count` items are done.
void tegu_pool_run(TeguWork work, const void *context, uint32_t count);

// Starts a thread with a large stack that takes no signals. Returns 0 or an errno value.
int tegu_start_thread(pthread_t *thread, void *(*function)(void *), void *argument);

#endif
