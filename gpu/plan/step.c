#include "gpu/plan/step.h"

#include "gpu/plan/store.h"

// Plain and layered steps are few, and last. The others are in the store. The lowest bit of an id
// says which.
enum { LASTING, STORED };
static struct {
  TeguStep **steps;
  uint32_t count;
} tables[2];

// Code for three dimensions suits any layout, if more slowly.
int tegu_dimension_of(const TeguOp *op) {
  return op->extent ? op->extent->layout.dimension : 3;
}

static uint32_t enter(TeguStep *step, uint32_t kind) {
  uint32_t index = tables[kind].count++;
  tables[kind].steps = tegu_reallocate(tables[kind].steps, index + 1, sizeof(TeguStep *));
  tables[kind].steps[index] = step;
  return 2 * index + kind;
}

TeguStep *tegu_step_new(TeguRoute route, const TeguOp *ops, int count, const char *reason) {
  uint32_t kind = route == TEGU_PLAIN || route == TEGU_LAYERED ? LASTING : STORED;
  void *(*allocate)(size_t, size_t) = kind == LASTING ? tegu_allocate : tegu_plan_memory;
  TeguStep *step = allocate(1, sizeof *step);
  *step = (TeguStep){.route = route,
                     .id = enter(step, kind),
                     .dimension = tegu_dimension_of(ops),
                     .reason = reason,
                     .op_count = count,
                     .bodies = allocate((size_t)count, sizeof *step->bodies),
                     .body_count = count};
  for (int n = 0; n < count; n++) {
    step->bodies[n] = ops[n].traits;
    step->result_count += ops[n].traits->result_count;
  }
  return step;
}

const TeguStep *tegu_step_with_id(uint64_t id) {
  return tables[id % 2].steps[id / 2];
}

void tegu_forget_steps(void) {
  tables[STORED].count = 0;
}
