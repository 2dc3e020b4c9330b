// Sparse levels: arrays of cells, and the queue that runs loops over lists of those cells.
//
// Cells are stored in blocks of 2^d, x outermost, and one array holds a field on all levels. The
// lists and their lengths are in device memory, so new ones need no new kernels or arguments.
#ifndef TEGU_GPU_SPARSE_H
#define TEGU_GPU_SPARSE_H

#include "gpu/engine.h"

// ---- Arrays -------------------------------------------------------------------------------------

// Bytes on the host, on the device or on both. It reads as zero until it is written.
typedef struct TeguArray {
  size_t bytes;
  bool holds_ints; // a body sees ints in it, and not reals
  // The host copy while it may be read, or written, without telling the engine. Otherwise NULL.
  void *readable, *writable;
} TeguArray;

// `name` is copied, for messages. No memory is taken until the array is used.
TeguArray *tegu_array_new(size_t bytes, const char *name);
void tegu_array_release(TeguArray *array); // NULL is ignored
// Brings the host copy up to date, and returns it. After TEGU_WRITE the device's is out of date.
void *tegu_array_host(TeguArray *array, TeguIntent intent);
// The other way round: the address to give a pass. Without a device it is the host copy.
void *tegu_array_device(TeguArray *array, TeguIntent intent);
// Copies a piece to the host, and moves nothing else.
void tegu_array_read(TeguArray *array, size_t offset, size_t bytes, void *to);
// The reverse. No queued loop may be using the array.
void tegu_array_store(TeguArray *array, size_t offset, size_t bytes, const void *from);
// How many more bytes the arrays can take, on the device or, without one, on the host.
size_t tegu_array_room(void);

// ---- Loops --------------------------------------------------------------------------------------

typedef struct {
  int dimension, level_count;
  // By block: the first cell of each of the 3^d blocks around; its parent's three indices and its
  // own level; its parent. By cell: its first child; the word that parts are guarded by.
  TeguArray *neighbours, *homes, *parents, *children, *guards;
  // A set is a list of cells, sorted by level. Level L of set S starts at the place in `lists` that
  // entry S*(level_count + 1) + L of `starts` gives, and ends where the next level starts.
  TeguArray *lists, *starts;
  // How many cells each level of each set is thought to have, indexed as `starts`. It decides only
  // the shape of launches, except that nothing is launched for a 0.
  const int *expected;
  int64_t layer_stride;
  // If not 0, a cell's guard shifted by this is its zone, and runs keep to the zones of their first
  // span. It never changes.
  int zone_shift;
} TeguCellTables;

// Later runs use these, which are borrowed and may change between runs.
void tegu_use_cell_tables(const TeguCellTables *tables);

// What a set holds on a range of levels. A negative set is no span.
typedef struct {
  int16_t set;
  uint16_t zones; // a bit for each
  int first_level, last_level;
} TeguSpan;

// One run of a body. All arrays are copied.
typedef struct {
  const TeguBody *body;
  TeguSpan spans[2];
  unsigned guards[3]; // by part: if not 0, it runs only at cells whose guard has one of these bits
  // No point reads a value that another changes, so none need be shown the old values.
  bool in_place;
  TeguArray *const *arrays; // one per slot
  const TeguNumber *numbers;
  const TeguResult *results;
} TeguCellRun;

void tegu_enqueue_cells(const TeguCellRun *run);

// The points of one colour of a red-black sweep read only cells of the other.
static inline bool tegu_reads_other_colour(const TeguBody *body, int slot) {
  bool apart = !body->slots[slot].reads_dynamic && body->part_count == 1 && body->parts[0].colour;
  for (const TeguTap *tap = body->taps; tap < body->taps + body->tap_count; tap++)
    apart &= tap->slot != slot || (tap->offset[0] + tap->offset[1] + tap->offset[2]) % 2 != 0;
  return apart;
}

// A cascade is the same runs on one level after another. The runs between these two calls are
// those of `level`, and their spans move with it, except for a first level that is negative. The
// second call queues them for each level up or down to `last`, and returns true. It returns false,
// having queued them for their own level alone, if the host has had to wait in between.
void tegu_begin_cascade(int level);
bool tegu_end_cascade(int last);
// What follows cannot be repeated on other levels.
void tegu_cancel_cascade(void);

// A script is a sequence of runs that recurs, with any levels and numbers, such as a multigrid
// cycle. Its small runs share launches. Scripts with one `owner` share a kernel, which holds all
// the bodies that they have run.
void tegu_begin_script(uintptr_t owner);
void tegu_end_script(void);

// ---- Passes -------------------------------------------------------------------------------------

// A kernel that is written by hand, with the names of gpu/sparse/pass.inc. Static, and zero beyond
// `text` at first.
typedef struct {
  const char *name;
  int dimension;
  const char *text; // defines tg_arguments and TG_KERNEL
  struct TeguStep *step;
} TeguPass;

// The threads of a block that can wait for each other: TG_WORKERS.
int tegu_pass_workers(void);
// The blocks of a launch for about that many items.
int tegu_blocks_for(int64_t items);
void tegu_enqueue_pass(TeguPass *pass, int blocks, const void *arguments, size_t bytes);
// Has a pass compiled in the background before its first use, and returns true, if this run has
// found the cache cold.
bool tegu_foresee_pass(TeguPass *pass);

#endif
