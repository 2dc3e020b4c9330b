// A group is the runs over cells that one kernel takes. It is made of stages, with a barrier after
// each. A stage is made of phases: runs over the same cells, which one thread does in turn.
#ifndef TEGU_GPU_SPARSE_GROUP_H
#define TEGU_GPU_SPARSE_GROUP_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"
#include "gpu/render/render.h"
#include "gpu/sparse.h"

enum { TEGU_CELL_THREADS = TEGU_PLAIN_THREADS, TEGU_MOST_TURNS = 128 };

// The arrays of a slot, as indices into the group's. A point writes to `own` and reads its own cell
// there; it reads other cells from `others`.
typedef struct {
  int own, others;
} TeguSlotArrays;

typedef struct {
  const TeguTraits *traits;
  unsigned guards[3];
  int first_slot, first_byte; // in the group's slots and uniforms
} TeguPhase;

typedef struct {
  TeguSpan spans[2];
  int first_phase, phase_count, weight;
} TeguCellStage;

typedef struct {
  TeguArray *array;
  void *address;
} TeguGroupArray;

typedef struct {
  TeguCellStage *stages; // each distinct one
  TeguPhase *phases;
  TeguSlotArrays *slots;
  TeguGroupArray *arrays;
  char *uniforms;
  int stage_count, phase_count, slot_count, array_count, byte_count;
  unsigned char turns[TEGU_MOST_TURNS]; // the stages in the order in which they run
  int turn_count;
  int first_result, result_count;
  bool is_cascade;
} TeguGroup;

// The start of a kernel's arguments. Its inputs follow, or their address if they are too large:
// the arrays, each stage's spans, a cascade's turns, and each phase's uniforms.
typedef struct {
  TeguReport report;
  const void *tables[7];
  int64_t layer_stride;
  // Step N is turn N % turn_count, on `level` plus N / turn_count times `direction`.
  int32_t blocks, first_step, end_step, turn_count, level, direction;
} TeguCellHeader;

static inline size_t tegu_input_bytes(const TeguGroup *group) {
  return (size_t)group->array_count * sizeof(void *) +
         (size_t)group->stage_count * 2 * sizeof(TeguSpan) +
         (group->is_cascade ? TEGU_MOST_TURNS : 0) + (size_t)group->byte_count;
}

static inline bool tegu_inputs_fit(const TeguGroup *group) {
  return sizeof(TeguCellHeader) + tegu_input_bytes(group) <= TEGU_MAX_ARGUMENT_BYTES;
}

// The caller frees these sources.
char *tegu_render_group(const TeguGroup *group, const TeguStep *step, int level_count);
char *tegu_render_pass(const TeguPass *pass);

// Queues the launches that take the group from `level` to `last`.
void tegu_launch_group(const TeguGroup *group, const TeguCellTables *tables, int level, int last);
void tegu_launch_queued(void);
// Ends the group that is being gathered, since something else is about to be queued.
void tegu_close_group(void);

#endif
