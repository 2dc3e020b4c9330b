#include "gpu/op/guard.h"

#include "base/map.h"
#include "base/report.h"

static TeguBody *copy_with_guard(const TeguBody *body, int axes) {
  TeguBody *guarded = tegu_allocate(1, sizeof *guarded);
  *guarded = *body;
  guarded->guarded_axes = axes;
  guarded->uniform_count += 2 * axes;
  guarded->number_count += 2 * axes;
  TeguUniform *uniforms = tegu_allocate((size_t)guarded->uniform_count, sizeof *uniforms);
  for (int n = 0; n < guarded->uniform_count; n++)
    uniforms[n] = n < body->uniform_count ? body->uniforms[n] : (TeguUniform){TEGU_INT, 0};
  guarded->uniforms = uniforms;
  return guarded;
}

TeguRun tegu_guarded_run(const TeguRun *run, TeguNumber *numbers) {
  static TeguMap copies[3];
  const int axes = run->layout ? run->layout->dimension : 3;
  void **place = tegu_map_place(&copies[axes - 1], &run->body, sizeof run->body);
  if (!*place)
    *place = copy_with_guard(run->body, axes);
  TeguRun guarded = *run;
  guarded.body = *place;
  guarded.numbers = numbers;
  guarded.guard = NULL;
  for (int n = 0; n < run->body->number_count; n++)
    *numbers++ = run->numbers[n];
  for (int axis = 0; axis < axes; axis++) {
    *numbers++ = (TeguNumber){.integer = run->guard->low[axis]};
    *numbers++ = (TeguNumber){.integer = run->guard->high[axis]};
  }
  return guarded;
}
