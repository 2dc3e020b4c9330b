// A phase is one run over cells. A stage is the phases that one thread can do in turn, with no
// barrier between them. A round is stages over the same cells that do not depend on one another, so
// that different threads can take them at once. A kernel holds the code of one stage, or of
// several.
#ifndef TEGU_GPU_SPARSE_STAGE_H
#define TEGU_GPU_SPARSE_STAGE_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"
#include "gpu/render/render.h"
#include "gpu/sparse.h"

enum { TEGU_CELL_THREADS = TEGU_PLAIN_THREADS };

// The arrays of a slot, as indices into the stage's. A point writes to `own` and reads its own cell
// there; it reads other cells from `others`.
typedef struct {
  int own, others;
} TeguSlotArrays;

typedef struct {
  const TeguTraits *traits;
  unsigned guards[3];
  int first_slot; // in the stage's slots
} TeguPhase;

// All that the code of a stage depends on. Each is made once and kept.
typedef struct {
  TeguPhase *phases;
  TeguSlotArrays *slots;
  bool *holds_ints; // by array
  int phase_count, slot_count, array_count, result_count;
  int record_bytes, weight;
  const struct TeguStages *alone; // its own kernel, once it has one
} TeguStageCode;

// A kernel, and the stages that it holds.
typedef struct TeguStages {
  const TeguStep *step;
  TeguStageCode **codes;
  int count;
  bool is_alone; // it runs one record of its one stage
} TeguStages;

// The start of a record: the inputs of one stage. Its arrays' addresses follow, and then each
// phase's uniforms.
typedef struct {
  int16_t code;  // which of the kernel's stages it is
  int16_t count; // of records in its round
  int32_t bytes; // of each of them, padding included
  TeguSpan spans[2];
} TeguStageRecord;

// The start of a kernel's arguments. Records follow, or their address if they are too large.
typedef struct {
  TeguReport report;
  const void *tables[7];
  int64_t layer_stride;
  // It takes `steps` rounds from byte `first` on. After the last one, which ends at byte `end`, it
  // starts again at byte 0, on the next level in `direction`.
  int32_t blocks, steps, first, end, level, direction;
} TeguCellHeader;

static inline bool tegu_records_fit(int bytes) {
  return (size_t)bytes <= TEGU_MAX_ARGUMENT_BYTES - sizeof(TeguCellHeader);
}

enum { TEGU_RECORD_ROOM = TEGU_MAX_ARGUMENT_BYTES - sizeof(TeguCellHeader), TEGU_MOST_PHASES = 64 };

static inline int tegu_round_bytes(const TeguStageRecord *first) {
  return first->count * first->bytes;
}

// ---- gather.c

// `own` holds, for each slot, the array that it writes to.
void tegu_add_phase(const TeguCellRun *run, TeguArray *const *own);
void tegu_close_stage(void);
// Whether a point reaches only its own cell, or only its own children.
bool tegu_slot_is_private(const TeguSlot *slot);
bool tegu_spans_levels(const TeguSpan spans[2]);

// ---- sequence.c

extern const TeguCellTables *tegu_cell_tables;
// Takes a round that is complete: a code for each record. Its spans are as they were given. Only a
// round of one stage may reduce, or be too large for a kernel's arguments.
void tegu_add_round(TeguStageCode *const *codes, TeguStageRecord *round, int first_result);
// Hands on all that has been gathered, since something else is about to be queued.
void tegu_close_sequence(void);

// ---- launch.c

// The kernel for these stages, with room for so many bytes of records.
const TeguStages *tegu_stages_kernel(TeguStageCode *const *codes, int count, int room);
// The blocks for a stage over that many cells; 1 if it is too small for a launch of its own.
int tegu_stage_blocks(int64_t cells, bool reduces);
int tegu_cells_per_block(void);
void tegu_queue_records(const TeguStages *stages, TeguCellHeader header, const void *records,
                        int first_result);
void tegu_launch_queued(void);

// ---- interpret.c

// Does what a launch would, and returns true, unless the kernel is to be launched.
bool tegu_interpret_stages(const TeguStages *stages, TeguCellHeader header, const char *records,
                           int first_result);

// ---- render.c. The caller frees these sources.

char *tegu_render_stages(TeguStageCode *const *codes, int count, int room, const TeguStep *step);
char *tegu_render_pass(const TeguPass *pass);

#endif
