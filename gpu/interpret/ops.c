// Interprets ops on a uniform grid. Each gets the memory and the blocks of a plain kernel.
#include "gpu/code.h"
#include "gpu/interpret/interpreter.h"
#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"
#include "gpu/render/source.h"

#include <stddef.h>
#include <string.h>

TEGU_EMBED(tegu_shares_text, "plain.inc");
TEGU_EMBED(tegu_ranges_text, "../interpret/ranges.inc");

typedef struct {
  TeguReport report;
  TeguRange range;
  TeguJob job;
} Arguments;
_Static_assert(sizeof(Arguments) <= TEGU_MAX_ARGUMENT_BYTES, "a job must fit the arguments");

static void add_points(TeguText *out) {
  tegu_text_add(out, "%s%s", tegu_shares_text, tegu_ranges_text);
}

static TeguInterpreter interpreter = {"interpreter", 3, .add_points = add_points};

static void apply_guard(TeguJobPart *part, const TeguOp *op) {
  const TeguBody *body = op->traits->body;
  const TeguPacking *bounds = op->traits->packing + body->number_count - 2 * body->guarded_axes;
  for (int axis = 0; axis < body->guarded_axes; axis++, bounds += 2) {
    part->low[axis] = *(const int32_t *)(op->uniforms + bounds[0].offset);
    part->end[axis] =
        tegu_least(part->end[axis], *(const int32_t *)(op->uniforms + bounds[1].offset));
  }
}

static void place_parts(TeguJob *job, const TeguOp *op, const TeguRange *range) {
  for (int n = 0; n < job->part_count; n++) {
    TeguJobPart *part = &job->parts[n];
    for (int axis = 0; axis < 3; axis++) {
      part->low[axis] = range->low[axis];
      part->end[axis] = (op->traits->body->parts[n].extra[axis] ? range->end : range->high)[axis];
    }
    apply_guard(part, op);
  }
}

static void interpret(const TeguOp *op) {
  const TeguBody *body = op->traits->body;
  const TeguBox points = tegu_op_points(op);
  Arguments arguments;
  arguments.range = tegu_range_of(op);
  arguments.range.blocks = tegu_plain_blocks(op->traits->result_count, tegu_box_count(&points));
  const size_t bytes = tegu_start_job(&arguments.job, op->traits, op->uniforms);
  place_parts(&arguments.job, op, &arguments.range);
  TeguBlock *snapshots[body->slot_count + 1];
  for (int n = 0; n < body->slot_count; n++) {
    TeguBufferView view;
    snapshots[n] = tegu_place_plain_slot(&view, op, n);
    arguments.job.inputs.slots[n] =
        (TeguJobSlot){.own = (void *)view.base,
                      .others = (void *)(snapshots[n] ? (uintptr_t)view.other : view.base),
                      .stride = {view.stride[0], view.stride[1]},
                      .layer_stride = view.layer_stride,
                      .anchor = (int)body->slots[n].anchor};
  }
  tegu_launch_job(&interpreter, op, arguments.range.blocks, &arguments,
                  offsetof(Arguments, job) + bytes);
  for (int n = 0; n < body->slot_count; n++)
    tegu_arena_give(snapshots[n]);
}

// A fused kernel gives its temporary fields no memory, and a run may count on that.
static bool has_memory_for(const TeguOp *ops, int count) {
  size_t bytes = 0, snapshots = 0;
  for (const TeguOp *op = ops; op < ops + count; op++) {
    size_t named = 0;
    for (int n = 0; n < op->traits->body->slot_count; n++) {
      const TeguStorage *storage = op->storages[n];
      named += op->traits->contested[n] ? tegu_storage_bytes(storage) : 0;
      if (!storage->block && (storage->first_use == op->serial || op == ops))
        bytes += tegu_storage_bytes(storage);
    }
    snapshots = named > snapshots ? named : snapshots;
  }
  bytes += snapshots;
  return bytes <= tegu_arena_idle_bytes() || 2 * bytes <= tegu_device_free_bytes();
}

static double instructions_in(const TeguOp *ops, int count) {
  double instructions = 0;
  for (const TeguOp *op = ops; op < ops + count; op++)
    if (op->traits->body->code)
      instructions += (double)tegu_box_count(&op->box) * op->traits->body->code->length;
  return instructions;
}

bool tegu_interpret_ops(const TeguStep *step, const TeguOp *ops) {
  if (tegu_is_loaded(step) ||
      !tegu_should_interpret(step, &interpreter, instructions_in(ops, step->op_count)) ||
      !has_memory_for(ops, step->op_count))
    return false;
  tegu_begin_interpreting();
  for (int n = 0; n < step->op_count; n++)
    interpret(&ops[n]);
  tegu_end_interpreting(step);
  return true;
}
