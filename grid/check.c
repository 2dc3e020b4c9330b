// Finding where numbers go wrong: floating-point traps on CPU grids, and TEGU_CHECK on all.
#include "grid/internal.h"

#include <fenv.h>
#include <math.h>
#include <signal.h>

enum { TRAPPED = FE_DIVBYZERO | FE_INVALID };

bool tegu_checking;
const TeguLoop *tegu_host_loop;

void tegu_trap(bool enabled) {
  if (!tegu_program.trap)
    return;
  if (enabled) {
    feclearexcept(TRAPPED);
    feenableexcept(TRAPPED);
  } else
    fedisableexcept(TRAPPED);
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
  tegu_fatal("%s outside grid loops, at step %d. To find the line, compile with -g and run in gdb",
             cause, step);
}

void tegu_traps_start(void) {
  tegu_program.trap &= !tegu_checking; // the check needs the loop to finish
  if (!tegu_program.trap)
    return;
  struct sigaction action = {.sa_sigaction = report_trap, .sa_flags = SA_SIGINFO};
  sigaction(SIGFPE, &action, NULL);
  tegu_trap(true);
}

static _Noreturn void report_value(const TeguBinding *binding, int field, int level,
                                   const int cell[3], double value) {
  double size = *tegu_program.size / tegu_levels[level].cells[0];
  char indices[48] = "", position[80] = "";
  for (int axis = 0, a = 0, b = 0; axis < tegu_program.dimensions && axis < 3; axis++) {
    double offset = (1 + tegu_fields[field].tegu_d[axis]) / 2.;
    a += snprintf(indices + a, sizeof indices - a, "%s%d", axis ? ", " : "", cell[axis]);
    b += snprintf(position + b, sizeof position - b, "%s%c = %g", axis ? ", " : "", 'x' + axis,
                  *tegu_program.origin[axis] + (cell[axis] + offset) * size);
  }
  tegu_fatal_at(binding->file, binding->line,
                "this left %s in '%s' at cell (%s) of level %d, where %s, at step %d, t = %g",
                isnan(value) ? "NaN" : "an infinity", tegu_fields[field].name, indices, level,
                position, *tegu_program.iter, *tegu_program.t);
}

void tegu_check_box(const TeguBinding *binding, int field, int level, TeguBox box) {
  TeguBuffer *buffer = tegu_field_buffer((scalar){field}, level);
  const void *values = tegu_buffer_host(buffer, TEGU_READ);
  int cell[3];
  for (int layer = 0; layer < buffer->layers; layer++)
    for (cell[0] = box.low[0]; cell[0] < box.high[0]; cell[0]++)
      for (cell[1] = box.low[1]; cell[1] < box.high[1]; cell[1]++)
        for (cell[2] = box.low[2]; cell[2] < box.high[2]; cell[2]++) {
          double value = tegu_load(values, tegu_element(buffer->layout, cell, layer));
          if (!isfinite(value))
            report_value(binding, field + layer, level, cell, value);
        }
}

static void check_buffer(const TeguBinding *binding, int field, int level) {
  TeguBox box = tegu_levels[level].own;
  for (int axis = 0; axis < 3; axis++)
    if (box.high[axis] == tegu_levels[level].cells[axis])
      box.high[axis] -= tegu_fields[field].tegu_d[axis];
  tegu_check_box(binding, field, level, box);
}

void tegu_check_written(const TeguBinding *binding) {
  for (int n = 0; n < binding->access_count; n++) {
    int level = binding->levels[n];
    if (binding->accesses[n].written && level >= 0 && level <= tegu_grid.depth)
      check_buffer(binding, binding->fields[n], level);
  }
}
