// The profile as a table on stderr.
#include "base/text.h"
#include "gpu/profile/reports.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define INDENT "                                              "
enum { PLACES_WIDTH = 50 };

static int slowest_first(const void *first, const void *second) {
  const TeguTotal *a = first, *b = second;
  return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static const char *base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

// Lines of one file follow its name: "poisson.h:12,40 heat.c:7".
static void print_fused_places(const TeguActivity *activity) {
  const char *label = "fused with";
  for (int i = 1; i < activity->place_count;) {
    TeguText line = {0};
    for (const char *file = ""; i < activity->place_count && line.length < PLACES_WIDTH; i++) {
      const TeguPlace *place = &activity->places[i];
      if (line.length > 0 && strcmp(place->file, file) == 0)
        tegu_text_add(&line, ",%d", place->line);
      else
        tegu_text_add(&line, " %s:%d", base_name(place->file), place->line);
      file = place->file;
    }
    tegu_notice(INDENT "%10s%s", label, line.chars);
    free(line.chars);
    label = "";
  }
}

static void print_row(const TeguTotal *total, double all_seconds, double copy_speed) {
  const TeguActivity *activity = total->activity;
  double speed = total->seconds > 0 ? total->bytes / total->seconds : 0;
  char rate[32] = "-", share[32] = "-", place[512] = "";
  if (speed > 0)
    snprintf(rate, sizeof rate, "%.1f", 1e-9 * speed);
  if (speed > 0 && copy_speed > 0 && activity->name)
    snprintf(share, sizeof share, "%.0f%%", 100 * speed / copy_speed);
  if (activity->place_count > 0)
    snprintf(place, sizeof place, "%s:%d ", base_name(activity->places[0].file),
             activity->places[0].line);
  tegu_notice("%9.3f %5.1f%% %9" PRIu64 " %7s %7s  %s(%s)", 1e3 * total->seconds,
              all_seconds > 0 ? 100 * total->seconds / all_seconds : 0, total->runs, rate, share,
              place, activity->name ? activity->name : "host");
  print_fused_places(activity);
  if (activity->reason)
    tegu_notice(INDENT "%s: %s", activity->name ? "cut" : "on the host", activity->reason);
}

void tegu_print_profile(TeguTotal *totals, size_t count, double run_seconds, double copy_speed) {
  double kernel_seconds = 0, host_seconds = 0;
  for (size_t i = 0; i < count; i++)
    *(totals[i].activity->name ? &kernel_seconds : &host_seconds) += totals[i].seconds;
  tegu_notice("profile: %.3f s in all, %.3f s in kernels, %.3f s in host loops, %.3f s compiling",
              run_seconds, kernel_seconds, host_seconds, tegu_stats.compile_seconds);
  if (copy_speed > 0)
    tegu_notice("a copy within the device moves %.0f GB/s", 1e-9 * copy_speed);
  if (count == 0)
    return;
  qsort(totals, count, sizeof *totals, slowest_first);
  tegu_notice("%9s %6s %9s %7s %7s  %s", "ms", "share", "launches", "GB/s", "of copy", "loop");
  for (size_t i = 0; i < count; i++)
    print_row(&totals[i], kernel_seconds + host_seconds, copy_speed);
}
