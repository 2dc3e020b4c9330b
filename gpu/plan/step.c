#include "gpu/plan/step.h"

static TeguStep **steps;
static uint32_t step_count;

// Code for three dimensions suits any layout, if more slowly.
int tegu_dimension_of(const TeguOp *op) {
  return op->extent ? op->extent->layout.dimension : 3;
}

TeguStep *tegu_step_new(TeguRoute route, const TeguOp *ops, int count, const char *reason) {
  TeguStep *step = tegu_allocate(1, sizeof *step);
  *step = (TeguStep){.route = route,
                     .id = step_count,
                     .dimension = tegu_dimension_of(ops),
                     .reason = reason,
                     .op_count = count,
                     .body_count = count};
  step->bodies = tegu_allocate((size_t)count, sizeof *step->bodies);
  for (int n = 0; n < count; n++) {
    step->bodies[n] = ops[n].traits;
    step->result_count += ops[n].traits->result_count;
  }
  steps = tegu_reallocate(steps, step_count + 1, sizeof *steps);
  steps[step_count++] = step;
  return step;
}

const TeguStep *tegu_step_with_id(uint64_t id) {
  return steps[id];
}
