// The replay of recurring batches of launches as graphs.
#ifndef TEGU_GPU_DEVICE_GRAPHS_H
#define TEGU_GPU_DEVICE_GRAPHS_H

#include "gpu/device/device.h"

// A longer sequence is several batches, so the device starts while the host queues the rest.
enum { TEGU_BATCH_LAUNCHES = 256, TEGU_BATCH_ALIGNMENT = 16 };

typedef struct {
  int count;
  TeguLaunch launches[TEGU_BATCH_LAUNCHES];
  size_t ends[TEGU_BATCH_LAUNCHES]; // of each launch's arguments, padded with zeros
  // With room for a driver to read the padding at the end of the last kernel's parameter.
  _Alignas(
      TEGU_BATCH_ALIGNMENT) char arguments[(TEGU_BATCH_LAUNCHES + 1) * TEGU_MAX_ARGUMENT_BYTES];
} TeguBatch;

// Where the arguments of a launch start. For `count`, that is the size of them all.
static inline size_t tegu_batch_start(const TeguBatch *batch, int launch) {
  return launch > 0 ? batch->ends[launch - 1] : 0;
}

// Runs the batch as a graph. Returns false, having run nothing, if it is too short or has been too
// rare to pay for one.
bool tegu_replay_batch(const TeguBatch *batch);

#endif
