// The loops that have been asked for and not yet launched.
#ifndef TEGU_GPU_QUEUE_QUEUE_H
#define TEGU_GPU_QUEUE_QUEUE_H

#include "gpu/op/op.h"

// Takes storages in place of the run's buffers.
void tegu_queue_add(const TeguRun *run, const TeguTraits *traits, TeguStorage *const *storages);
// Launches everything, without waiting for the device.
void tegu_queue_run(void);
bool tegu_queue_holds(const TeguStorage *storage);
// Frees the storage, at once or after its last queued use.
void tegu_queue_release(TeguStorage *storage);
// The storage of a buffer, with its values, for a kernel that reads it. The queue must be empty.
const TeguStorage *tegu_buffer_storage(TeguBuffer *buffer);

#endif
