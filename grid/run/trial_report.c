// What a trial run found, in words, with advice on its costliest loops.
#include "grid/events.h"
#include "grid/mesh.h"
#include "grid/run/trial.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { MOST_LOOPS = 6 };
// Shares of a step: below the first a loop is not worth a line, nor the rest below the second.
static const double SMALL_SHARE = 0.02, LARGE_SHARE = 0.3;

// ---- Amounts ------------------------------------------------------------------------------------

typedef struct {
  char text[32];
} Amount;

typedef struct {
  const char *name;
  double size;
} Unit;

// `units` go from large to small, and end with a size of 0.
static Amount in_units(double value, const Unit *units) {
  while (units[1].size > 0 && value < units->size)
    units++;
  Amount amount;
  value /= units->size;
  snprintf(amount.text, sizeof amount.text, value < 100 ? "%.3g %s" : "%.0f %s", value,
           units->name);
  return amount;
}

static Amount duration(double seconds) {
  return in_units(
      seconds,
      (const Unit[]){{"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}, {"ms", 1e-3}, {0}});
}

static Amount size(double bytes) {
  return in_units(
      bytes, (const Unit[]){{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}, {"B", 1}, {0}});
}

// ---- Advice -------------------------------------------------------------------------------------

typedef struct {
  const char *sign, *advice; // the last of a table has no sign
} Hint;

static const char *hint_for(const char *text, const Hint *hints) {
  while (hints->sign && !strstr(text, hints->sign))
    hints++;
  return hints->advice;
}

// The engine's own kernels have a description in place of a file.
static bool has_line(const TeguActivity *activity) {
  return activity->place_count > 0 && activity->places[0].line > 0;
}

static const char *advice_on_host(const TeguActivity *loop) {
  static const Hint by_file[] = {
      {"/core/probes.h", "Each interpolate() waits for the device; give interpolate_array() all "
                         "the points at once"},
      {"/lib/tegu/", "It is in one of Tegu's headers; call that less often"},
      {0}};
  static const Hint by_reason[] = {
      {"calls rand", "Fill a field with the random numbers once, or less often"},
      {"it calls", "Move the call out of the loop, or run its event less often"},
      {"variable '", "Use a reduction, or declare the variable in the loop"},
      {"pointer of unknown extent", "Use an array, such as double table[n], for the pointer"},
      {"it picks", "Choose with `if` among named candidates"},
      {"other cells", "Have each cell read from its neighbours"},
      {NULL, "Run its event less often, or rewrite it as docs/kernels.md describes"}};
  const char *advice = hint_for(loop->places[0].file, by_file);
  if (advice)
    return advice;
  return loop->reason ? hint_for(loop->reason, by_reason)
                      : "Drop any `serial` or `cpu` that it can do without, or run it less often";
}

static const char *advice_on_device(const TeguActivity *kernel) {
  static const char solver[] = "It is part of a multigrid solve; a larger TOLERANCE or a smaller "
                               "time step takes fewer cycles";
  static const Hint by_file[] = {
      {"/poisson", solver},
      {"/viscosity", solver},
      {"/support/mg.h", solver},
      {"/support/sweeps.h", solver},
      {"/core/tree/adapt.h", "It adapts the mesh; a slow flow can do that every few steps"},
      {"/core/", "It keeps ghosts and coarser levels up to date, which only fewer fields reduce"},
      {"/lib/tegu/", "It is the solver's own work, which only fewer cells reduce"},
      {NULL, "It is in your own code; if it only measures, run its event less often"}};
  return has_line(kernel) ? hint_for(kernel->places[0].file, by_file)
                          : "It is Tegu's own upkeep of the mesh and its fields";
}

// ---- The report ---------------------------------------------------------------------------------

static int slowest_first(const void *first, const void *second) {
  const TeguTotal *a = first, *b = second;
  return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static bool is_same_loop(const TeguActivity *a, const TeguActivity *b) {
  if (!a->place_count || !b->place_count || !a->name != !b->name)
    return a == b;
  return a->places[0].line == b->places[0].line && !strcmp(a->places[0].file, b->places[0].file);
}

// One loop may start several kernels, such as one for each size of level.
static void gather_loops(TeguPeriod *period) {
  size_t count = 0;
  for (size_t n = 0; n < period->loop_count; n++) {
    const TeguTotal total = period->loops[n];
    size_t at = 0;
    while (at < count && !is_same_loop(period->loops[at].activity, total.activity))
      at++;
    if (at == count)
      period->loops[count++] = total;
    else
      period->loops[at].runs += total.runs, period->loops[at].seconds += total.seconds;
  }
  period->loop_count = count;
  if (count)
    qsort(period->loops, count, sizeof *period->loops, slowest_first);
}

static void write_loop(FILE *file, const TeguTotal *total, double share) {
  const TeguActivity *loop = total->activity;
  fprintf(file, "%5.1f%%  ", 100 * share);
  if (has_line(loop)) {
    const char *slash = strrchr(loop->places[0].file, '/');
    fprintf(file, "%s:%d", slash ? slash + 1 : loop->places[0].file, loop->places[0].line);
  } else
    fputs(loop->place_count ? loop->places[0].file : loop->name, file);
  if (loop->place_count > 1)
    fputs(" and the loops fused with it", file);
  fprintf(file, ", %llu time%s on the %s", (unsigned long long)total->runs,
          total->runs == 1 ? "" : "s", loop->name ? "device" : "host");
  if (tegu_program.device && !loop->name && loop->reason)
    fprintf(file, ", because %s", loop->reason);
  if (tegu_program.device)
    fprintf(file, "\n        %s.", loop->name ? advice_on_device(loop) : advice_on_host(loop));
  fputc('\n', file);
}

// A loop on the host is listed whatever its share, which is far larger beside a faster device.
static void write_loops(FILE *file, TeguPeriod *period, const char *when) {
  gather_loops(period);
  fprintf(file, "\nThe loops that cost most %s:\n", when);
  double rest = 1;
  for (size_t n = 0; n < period->loop_count; n++) {
    const TeguTotal *total = &period->loops[n];
    const double share = total->seconds / period->seconds;
    if (n == 0 || (n < MOST_LOOPS && share >= SMALL_SHARE) ||
        (tegu_program.device && !total->activity->name))
      write_loop(file, total, share);
    rest -= share;
  }
  if (rest >= LARGE_SHARE)
    fprintf(file,
            "%5.1f%%  outside loops: output, copies, foreach_cell(), plain C and Tegu's planning\n"
            "        Write files less often. On a small grid, this share falls with more cells.\n",
            100 * rest);
}

static void write_memory(FILE *file, const TeguTrial *trial, size_t free_bytes) {
  struct rusage usage = {0};
  getrusage(RUSAGE_SELF, &usage);
  fputs("Memory: ", file);
  if (tegu_program.device)
    fprintf(file, "%s of fields on the device, which is %.0f bytes a cell; %s more is free there. ",
            size((double)tegu_stats.peak_bytes).text,
            (double)tegu_stats.peak_bytes / (double)(trial->cells ? trial->cells : 1),
            size((double)free_bytes).text);
  fprintf(file, "The process took %s.\n", size(1024. * (double)usage.ru_maxrss).text);
}

static void write_pace(FILE *file, const TeguTrial *trial, const TeguPeriod *period) {
  fprintf(file, "Time per step: %s, the mean of the last %d",
          duration(period->seconds / period->steps).text, period->steps);
  if (tegu_program.device)
    fprintf(file, "; each moved %s between the host and the device",
            size(period->bytes / period->steps).text);
  fputs(".\n", file);
  const double left = trial->cut_short ? tegu_seconds_left(period->steps / period->seconds,
                                                           period->simulated / period->seconds)
                                       : -1;
  if (left >= 0)
    fprintf(file, "The rest of the run takes %s, if the mesh stays so and the time step at %.3g.\n",
            duration(left).text, period->simulated / period->steps);
}

void tegu_write_trial(FILE *file, TeguTrial *trial) {
  TeguPeriod *start = &trial->periods[TEGU_START_UP], *profiled = &trial->periods[TEGU_PROFILED];
  const TeguPeriod *timed = &trial->periods[TEGU_TIMED];
  const int steps = start->steps + profiled->steps + timed->steps;
  size_t free_bytes = 0;
  const char *device = tegu_program.device ? tegu_profiled_device(&free_bytes) : "the CPU";
  fprintf(file, "It %s %d step%s on %s, with %s%ld cells down to level %d.\n",
          trial->cut_short ? "took" : "ended after", steps, steps == 1 ? "" : "s", device,
          tegu_mesh->is_tree ? "up to " : "", trial->cells, trial->depth);
  write_memory(file, trial, free_bytes);
  fprintf(file, "Start: %s%s. Compiling and loading kernels: %s more.\n",
          duration(start->seconds).text, steps ? ", with the first step" : "",
          duration(tegu_stats.compile_seconds).text);
  if (profiled->steps)
    write_pace(file, trial, timed->steps ? timed : profiled);
  char when[64] = "in the whole run";
  if (profiled->steps)
    snprintf(when, sizeof when, "in steps 1 to %d", profiled->steps);
  write_loops(file, profiled->steps ? profiled : start, when);
}
