// What processes that exchange values, or share a machine's devices, ask of the device itself.
#ifndef TEGU_GPU_SHARING_H
#define TEGU_GPU_SHARING_H

#include <stddef.h>

// Before the device opens: this process is `rank` of the `count` that share the node.
void tegu_device_share_node(int rank, int count);
// The cores that this process may use, leaving other ranks on the node their share.
int tegu_host_cores(void);

// "hip", "cuda" or "host". It opens the device.
const char *tegu_device_name(void);

// Aligned to 256 bytes; NULL when the device has too little memory.
void *tegu_device_allocate(size_t bytes);
void tegu_device_release(void *memory);
// Host memory that kernels can read and write, at the same address.
void *tegu_device_allocate_pinned(size_t bytes);
void tegu_device_release_pinned(void *memory);

// Waits for all that has been launched. Loops that are still queued stay queued.
void tegu_device_wait(void);

// Launches all that is queued, and does not wait for it.
void tegu_launch_all(void);
// Returns a point that the host can wait for while the device goes on to later work. All that is
// queued comes before it, with one exception: if the queue ends by reading boxes of buffers, the
// part of the last kernel that those do not need is left for the next launch.
int tegu_fence(void);
void tegu_wait_for_fence(int fence);

#endif
