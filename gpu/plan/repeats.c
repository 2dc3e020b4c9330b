#include "gpu/plan/repeats.h"

static bool are_alike(const TeguOp *a, const TeguOp *b) {
  return a->traits == b->traits && a->extent == b->extent && a->route == b->route &&
         a->bounds == b->bounds;
}

int tegu_count_repeats(const TeguOp *ops, int count, int period) {
  int end = period;
  while (end < count && are_alike(&ops[end], &ops[end - period]))
    end++;
  return end / period;
}

// Fills that come first cost rim, which is dear on a large level in 3D. There a loop starts a step.
static bool is_time_step(const TeguOp *ops, int period) {
  if (tegu_is_fill(ops->traits) && ops->extent->scale != TEGU_SCALE_SMALL &&
      ops->extent->layout.dimension == 3)
    return false;
  bool has_loop = false;
  for (int n = 0; n < period; n++) {
    if (ops[n].traits->body->parts[0].colour)
      return false;
    has_loop |= !tegu_is_fill(ops[n].traits);
  }
  return has_loop;
}

TeguRepeats tegu_find_repeats(const TeguOp *ops, int count) {
  for (int first = 0; first < count; first++)
    for (int period = 1; first + TEGU_FEWEST_REPEATS * period <= count; period++)
      if (tegu_count_repeats(ops + first, TEGU_FEWEST_REPEATS * period, period) ==
              TEGU_FEWEST_REPEATS &&
          is_time_step(ops + first, period))
        return (TeguRepeats){first, period};
  return (TeguRepeats){0};
}
