// Buffers and the queue: all that is needed to run specialised loops on a device.
#ifndef TEGU_GPU_ENGINE_H
#define TEGU_GPU_ENGINE_H

#include "gpu/body.h"

#include <stddef.h>

// The indices low <= index < high, 0 being the first inner cell of the whole domain. A direction
// that the grid lacks spans [0, 1).
typedef struct {
  int low[3], high[3];
} TeguBox;

enum { TEGU_GHOSTS_LOW = 2, TEGU_GHOSTS_HIGH = 3 }; // the last face has two ghosts too

// How a box of one level is stored, on the host and on the device alike. The last direction is
// the fastest. Cell (i, j, k) of layer l is element
// origin + i*stride[0] + j*stride[1] + k*stride[2] + l*layer_stride.
typedef struct {
  int dimension;
  TeguBox cells;  // inner cells
  TeguBox stored; // cells and ghosts
  int64_t origin, stride[3], layer_stride;
} TeguLayout;

// Layouts are shared and never freed: equal arguments give the same address.
const TeguLayout *tegu_layout(int dimension, TeguBox cells);

// One level of one scalar, with all its layers. It reads as zero until it is written.
typedef struct {
  const TeguLayout *layout;
  int layers;
  // Element 0 of the host copy while it may be read, or written, without telling the engine.
  // Otherwise NULL: call tegu_buffer_host().
  void *readable, *writable;
  void *note; // its owner's own record: NULL at first, and given to free() with the buffer
} TeguBuffer;

// Call once, first. Without a device, buffers live on the host only and nothing may be queued.
// The device itself opens when it is first needed.
void tegu_engine_start(size_t real_size, bool use_device);

// `name` is copied, for messages. No memory is taken until the buffer is written.
TeguBuffer *tegu_buffer_new(const TeguLayout *layout, int layers, const char *name);
// Queued loops may still use the buffer; what they would leave in it is never stored.
void tegu_buffer_release(TeguBuffer *buffer);

typedef enum { TEGU_READ, TEGU_WRITE } TeguIntent;
// Brings the host copy up to date, running the queue if need be, and returns its element 0. After
// TEGU_WRITE the device copy is out of date. Without a device the address never changes.
void *tegu_buffer_host(TeguBuffer *buffer, TeguIntent intent);

// Copy the reals of a box, packed in storage order, layers outermost, moving no other cells.
void tegu_buffer_read_box(TeguBuffer *buffer, TeguBox box, void *values);
void tegu_buffer_write_box(TeguBuffer *buffer, TeguBox box, const void *values);
// The same, to the buffer if `intent` is TEGU_WRITE, but only queued: many boxes cost one wait.
// With a device, `values` is pinned memory, which the host leaves alone until the copy is done. If
// the buffer is not `readable`, it may also be device memory.
void tegu_buffer_queue_box(TeguBuffer *buffer, TeguBox box, void *values, TeguIntent intent);

// These two also work without a device.
// Sets every stored value, ghosts and layers included.
void tegu_buffer_set(TeguBuffer *buffer, double value);
// The periodic fill: each stored value outside the cells along `axis` becomes that of its image.
void tegu_buffer_wrap(TeguBuffer *buffer, int axis);

// The C type of a host variable that takes part in a reduction.
typedef enum {
  TEGU_HOST_BOOL,
  TEGU_HOST_CHAR,
  TEGU_HOST_UNSIGNED_CHAR,
  TEGU_HOST_SHORT,
  TEGU_HOST_UNSIGNED_SHORT,
  TEGU_HOST_INT,
  TEGU_HOST_UNSIGNED,
  TEGU_HOST_LONG,
  TEGU_HOST_UNSIGNED_LONG,
  TEGU_HOST_FLOAT,
  TEGU_HOST_DOUBLE
} TeguHostType;

// The numbers of an array of that type, and how a reduction combines two. A minimum or a maximum
// keeps a NaN.
size_t tegu_host_size(TeguHostType type);
TeguNumber tegu_host_load(const void *array, TeguHostType type, int index);
void tegu_host_store(void *array, TeguHostType type, int index, TeguNumber number);
TeguNumber tegu_host_combine(TeguOperator op, TeguHostType type, TeguNumber a, TeguNumber b);

typedef struct {
  void *address; // must stay valid until tegu_wait_for_results()
  TeguHostType type;
} TeguResult;

// One run of a body. All arrays are copied.
typedef struct {
  const TeguBody *body;
  const TeguLayout *layout; // of the level that the points belong to; NULL if they are not cells
  TeguBox box;              // the points, before each part's `extra`; may be empty
  // Bit A: `extra` does not apply along axis A, because the last points belong to another box.
  unsigned open_ends;
  // If not NULL, the points that matter. Beyond it a condition writes nothing, and a
  // loop leaves arbitrary values, but neither faults nor adds to a reduction. Unlike `box`, it has
  // no effect on the plan, so runs that differ only here share their kernels.
  const TeguBox *guard;
  int half; // of a body that runs by parity: 1 or 2 for that half alone, 0 for both
  TeguBuffer *const *buffers; // one per slot
  const TeguNumber *numbers;  // the uniforms in order, arrays in full
  const TeguResult *results;  // one per reduction
} TeguRun;

void tegu_enqueue(const TeguRun *run);

// Folds the results of all queued reductions into their host variables, in order. Costs nothing
// when there are none.
void tegu_wait_for_results(void);
// Whether a reduction that has not been folded yet will write within these bytes.
bool tegu_result_is_pending(const void *address, size_t bytes);
// Runs the whole queue and waits for the device.
void tegu_synchronize(void);

#endif
