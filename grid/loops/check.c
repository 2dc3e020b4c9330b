// Finding where numbers go wrong: floating-point traps on CPU grids, and TEGU_CHECK on all.
#include "base/text.h"
#include "grid/checks.h"
#include "grid/events.h"
#include "grid/ranks.h"
#include "grid/uniform/storage.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>

enum { TRAPPED = FE_DIVBYZERO | FE_INVALID };

bool tegu_checking;
const TeguLoop *tegu_host_loop;
const TeguEvent *tegu_running_event;

int tegu_traps_suspend(void) {
  return tegu_program.trap ? fedisableexcept(TRAPPED) : 0;
}

void tegu_traps_resume(int suspended) {
  if (suspended <= 0)
    return;
  if (fetestexcept(TRAPPED))
    feclearexcept(TRAPPED);
  feenableexcept(suspended);
}

// The signal comes from the program's own arithmetic, never from within the C library's streams.
static void report_trap(int number, siginfo_t *details, void *context) {
  (void)number, (void)context;
  const char *cause = details->si_code == FPE_INTDIV ? "integer division by zero"
                      : details->si_code == FPE_FLTDIV
                          ? "division by zero"
                          : "invalid operation, such as 0/0 or sqrt(-1),";
  int step = *tegu_program.iter;
  if (tegu_host_loop)
    tegu_fatal_at(tegu_host_loop->file, tegu_host_loop->line,
                  "%s in this loop, at step %d. TEGU_CHECK=1 names the field and the cell", cause,
                  step);
  if (tegu_running_event)
    tegu_fatal_at(tegu_running_event->file, tegu_running_event->line,
                  "%s in this event, outside its grid loops, at step %d", cause, step);
  tegu_fatal("%s outside grid loops, at step %d. To find the line, compile with -g and run in gdb",
             cause, step);
}

void tegu_traps_start(void) {
  tegu_program.trap &= !tegu_checking; // the check needs the loop to finish
  if (!tegu_program.trap)
    return;
  struct sigaction action = {.sa_sigaction = report_trap, .sa_flags = SA_SIGINFO};
  sigaction(SIGFPE, &action, NULL);
  tegu_traps_resume(TRAPPED);
}

// The gap between two floats is at least FLT_EPSILON/2 of their size, and at most twice that.
void tegu_check_coordinates(void) {
  static const double FEWEST_FLOATS_PER_CELL = 32;
  static bool told;
  const TeguProgram *program = &tegu_program;
  const double root = *program->size / program->roots[0];
  const double width =
      program->multigrid ? root / (1 << tegu_grid.depth) : *program->size / *program->n;
  for (int axis = 0; axis < program->dimensions && axis < 3 && !told; axis++) {
    const double low = *program->origin[axis], high = low + root * program->roots[axis];
    const double farthest = fabs(low) > fabs(high) ? low : high;
    told = fabs(farthest) * FLT_EPSILON * FEWEST_FLOATS_PER_CELL > width;
    if (told && tegu_rank == 0)
      tegu_notice("cells of size %g are too small for single precision, which rounds %c near %g to "
                  "steps of %g. Move the origin nearer to zero, or compile with -DDOUBLE_PRECISION",
                  width, 'x' + axis, farthest, ldexp(FLT_EPSILON, ilogb(farthest)));
  }
}

void tegu_report_non_finite(const scalar *list) {
  TeguText names = {0};
  for (const scalar *s = list; s->i >= 0; s++)
    tegu_text_add(&names, "%s'%s'", s > list ? ", " : "", tegu_fields[s->i].name);
  if (tegu_rank == 0)
    tegu_notice("the run ends at step %d, t = %g, with values that are not finite in %s. "
                "TEGU_CHECK=1 finds where the first one appears%s",
                *tegu_program.iter, *tegu_program.t, names.chars,
                tegu_precision_advice(tegu_program.real_size));
  free(names.chars);
}

static void describe_value(TeguText *text, int field, int level, const int cell[3], double value) {
  int dimensions = tegu_program.dimensions < 3 ? tegu_program.dimensions : 3;
  tegu_text_add(text, "%s in '%s' at cell (", isnan(value) ? "NaN" : "an infinity",
                tegu_fields[field].name);
  for (int axis = 0; axis < dimensions; axis++)
    tegu_text_add(text, "%s%d", axis ? ", " : "", cell[axis]);
  tegu_text_add(text, ") of level %d, where", level);
  double size = *tegu_program.size / tegu_levels[level].cells[0];
  for (int axis = 0; axis < dimensions; axis++)
    tegu_text_add(text, " %c = %g,", 'x' + axis,
                  *tegu_program.origin[axis] +
                      (cell[axis] + (1 + tegu_fields[field].tegu_d[axis]) / 2.) * size);
  tegu_text_add(text, " at step %d, t = %g", *tegu_program.iter, *tegu_program.t);
}

// Describes the first value that is not finite, or gives NULL. The text lasts until the next call.
static const char *find_non_finite(int field, int level, TeguBox box) {
  static TeguText text;
  TeguBuffer *buffer = tegu_field_buffer((scalar){field}, level);
  const void *values = tegu_buffer_host(buffer, TEGU_READ);
  int cell[3];
  for (int layer = 0; layer < buffer->layers; layer++)
    for (cell[0] = box.low[0]; cell[0] < box.high[0]; cell[0]++)
      for (cell[1] = box.low[1]; cell[1] < box.high[1]; cell[1]++)
        for (cell[2] = box.low[2]; cell[2] < box.high[2]; cell[2]++) {
          double value = tegu_load(values, tegu_stored_at(buffer->layout, cell, layer));
          if (isfinite(value))
            continue;
          text.length = 0;
          describe_value(&text, field + layer, level, cell, value);
          return text.chars;
        }
  return NULL;
}

bool tegu_check_ghosts(const TeguBinding *binding, int field, int level, TeguBox box) {
  const char *found = find_non_finite(field, level, box);
  if (found)
    tegu_notice("%s:%d: warning: this condition left %s", binding->file, binding->line, found);
  return found != NULL;
}

void tegu_check_written(const TeguBinding *binding) {
  for (int n = 0; n < binding->access_count; n++) {
    int field = binding->fields[n], level = binding->levels[n];
    if (!binding->accesses[n].written || level < 0 || level > tegu_grid.depth)
      continue;
    TeguBox box = tegu_levels[level].own;
    for (int axis = 0; axis < 3; axis++)
      if (box.high[axis] == tegu_levels[level].cells[axis])
        box.high[axis] -= tegu_fields[field].tegu_d[axis];
    const char *found = find_non_finite(field, level, box);
    if (found)
      tegu_fatal_at(binding->file, binding->line, "this loop left %s%s", found,
                    tegu_precision_advice(tegu_program.real_size));
  }
}
