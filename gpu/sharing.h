// What processes that exchange values, or share a machine's devices, ask of the device itself.
#ifndef TEGU_GPU_SHARING_H
#define TEGU_GPU_SHARING_H

#include <stddef.h>

// Before the device opens: this process is `rank` of the `count` that share the node.
void tegu_device_share_node(int rank, int count);
// The cores that this process may use, leaving other ranks on the node their share.
int tegu_host_cores(void);

// Host memory that kernels can read and write, at the same address.
void *tegu_device_allocate_pinned(size_t bytes);
void tegu_device_release_pinned(void *memory);

// Waits for all that has been launched. Loops that are still queued stay queued.
void tegu_device_wait(void);

#endif
