// Collects timings. Kernels are timed by marks on the stream, which are read many at a time.
#include "gpu/profile.h"

#include "base/report.h"
#include "gpu/device/current.h"
#include "gpu/profile/reports.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Mark 0 ties the device's clock to the host's; launch N lies between marks 2N + 1 and 2N + 2.
enum { MAX_PENDING = (TEGU_MARKS - 1) / 2, MAX_TRACE_EVENTS = 1000000, BUCKETS = 1024 };

typedef struct {
  const TeguActivity *activity;
  size_t bytes;
} Pending;

TeguStats tegu_stats;
bool tegu_profiling;

static int this_rank;
static double run_start, host_loop_start, time_of_first_mark;
static Pending pending[MAX_PENDING];
static int pending_count;
static TeguTotal *totals;
static size_t total_count;

static bool wants_table;
static char *stats_path, *trace_path;
static FILE *trace;
static long trace_events;

// The program may change its folder before the reports are written.
static char *absolute_path(const char *path) {
  char *folder = *path == '/' ? NULL : realpath(".", NULL), *result = NULL;
  if (asprintf(&result, "%s%s%s", folder ? folder : "", folder ? "/" : "", path) < 0)
    tegu_fatal("out of host memory");
  free(folder);
  return result;
}

static FILE *open_report(const char *path) {
  char name[4200];
  snprintf(name, sizeof name, this_rank ? "%s.%d" : "%s", path, this_rank);
  FILE *file = fopen(name, "we");
  if (!file)
    tegu_notice("cannot write '%s': %s", name, strerror(errno));
  return file;
}

static void close_report(FILE *file, const char *path) {
  bool failed = ferror(file);
  if (fclose(file) != 0 || failed)
    tegu_notice("cannot write '%s': %s", path, strerror(errno));
}

// The file is opened late, when the rank is known.
static bool trace_is_open(void) {
  static bool tried;
  if (trace_path && !tried && (trace = open_report(trace_path)))
    tegu_trace_begin(trace, this_rank);
  tried = true;
  return trace != NULL;
}

static bool trace_takes_event(void) {
  if (!trace_is_open() || trace_events > MAX_TRACE_EVENTS)
    return false;
  if (trace_events++ < MAX_TRACE_EVENTS)
    return true;
  tegu_notice("the trace stops here, after %d events", MAX_TRACE_EVENTS);
  return false;
}

static void add_to_trace(const TeguActivity *activity, double start, double seconds, size_t bytes) {
  if (trace_takes_event())
    tegu_trace_add(trace, this_rank, activity, start - run_start, seconds, bytes);
}

static TeguTotal *total_of(const TeguActivity *activity) {
  static size_t guesses[BUCKETS];
  size_t *index = &guesses[(uintptr_t)activity / sizeof *activity % BUCKETS];
  if (*index >= total_count || totals[*index].activity != activity)
    for (*index = 0; *index < total_count && totals[*index].activity != activity;)
      ++*index;
  if (*index == total_count) {
    totals = tegu_reallocate(totals, total_count + 1, sizeof *totals);
    totals[total_count++] = (TeguTotal){.activity = activity};
  }
  return &totals[*index];
}

static void record(const TeguActivity *activity, double start, double seconds, size_t bytes) {
  TeguTotal *total = total_of(activity);
  total->runs++;
  total->seconds += seconds;
  total->bytes += (double)bytes;
  add_to_trace(activity, start, seconds, bytes);
}

static void mark(int number) {
  tegu_device_check(tegu_stream()->mark(number), "time a kernel", NULL);
}

static double seconds_between(int first, int second) {
  double seconds = 0;
  tegu_device_check(tegu_current.backend->seconds_between(first, second, &seconds), "time a kernel",
                    NULL);
  return seconds;
}

static void read_marks(void) {
  tegu_device_wait();
  for (int i = 0; i < pending_count; i++)
    record(pending[i].activity, time_of_first_mark + seconds_between(0, 2 * i + 1),
           seconds_between(2 * i + 1, 2 * i + 2), pending[i].bytes);
  pending_count = 0;
}

void tegu_profile_begin(const TeguActivity *activity) {
  if (!activity->name) {
    host_loop_start = tegu_seconds();
    return;
  }
  if (pending_count == 0) {
    tegu_device_wait();
    mark(0);
    tegu_device_wait(); // a GPU that other ranks share may take long to come to the mark
    time_of_first_mark = tegu_seconds();
  }
  mark(2 * pending_count + 1);
}

void tegu_profile_end(const TeguActivity *activity, size_t bytes) {
  if (!activity->name) {
    record(activity, host_loop_start, tegu_seconds() - host_loop_start, bytes);
    return;
  }
  mark(2 * pending_count + 2);
  pending[pending_count++] = (Pending){activity, bytes};
  if (pending_count == MAX_PENDING)
    read_marks();
}

void tegu_profile_compilation(double start) {
  double seconds = tegu_seconds() - start;
  tegu_stats.compile_seconds += seconds;
  add_to_trace(NULL, start, seconds, 0);
}

void tegu_profile_exchange(const char *what, double start, size_t bytes) {
  const double seconds = tegu_seconds() - start;
  if (trace_takes_event())
    tegu_trace_add_exchange(trace, this_rank, what, start - run_start, seconds, bytes);
}

void tegu_profile_write(FILE *file) {
  if (pending_count > 0)
    read_marks();
  for (size_t i = 0; i < total_count; i++) {
    const TeguActivity *activity = totals[i].activity;
    if (activity->place_count > 0)
      fprintf(file, "%llu %g %s:%d\n", (unsigned long long)totals[i].runs, totals[i].seconds,
              activity->places[0].file, activity->places[0].line);
  }
}

size_t tegu_profile_take(TeguTotal **taken) {
  if (pending_count > 0)
    read_marks();
  const size_t count = total_count;
  *taken = totals;
  totals = NULL, total_count = 0;
  return count;
}

const char *tegu_profiled_device(size_t *free_bytes) {
  const char *description = tegu_device()->description;
  *free_bytes = tegu_device_free_bytes();
  return description;
}

static void write_stats(void) {
  FILE *file = open_report(stats_path);
  if (!file)
    return;
  const TeguDeviceInfo *device = tegu_current.backend ? &tegu_current.info : NULL;
  tegu_write_stats(file, device ? device->name : "cpu", device ? device->description : "no device");
  close_report(file, stats_path);
}

static void write_reports(void) {
  if (stats_path)
    write_stats();
  if (pending_count > 0 && !tegu_is_failing())
    read_marks();
  double run_seconds = tegu_seconds() - run_start;
  if (trace_is_open()) {
    tegu_trace_end(trace);
    close_report(trace, trace_path);
    trace = NULL;
  }
  if (wants_table && this_rank == 0 && !tegu_is_failing())
    tegu_print_profile(totals, total_count, run_seconds,
                       tegu_current.backend ? tegu_device_copy_speed() : 0);
  tegu_profiling = false;
}

void tegu_profile_set_rank(int rank) {
  this_rank = rank;
}

void tegu_profile_start(bool profile) {
  const char *stats = getenv("TEGU_STATS"), *setting = getenv("TEGU_PROFILE");
  if (stats && *stats)
    stats_path = absolute_path(stats);
  if (!setting || !*setting)
    setting = "0";
  const char *extension = strrchr(setting, '.');
  if (extension && strcmp(extension, ".json") == 0)
    trace_path = absolute_path(setting);
  else if (strcmp(setting, "0") != 0 && strcmp(setting, "1") != 0)
    tegu_fatal("TEGU_PROFILE is '%s'; it takes 1 for a table, or FILE.json for a trace", setting);
  wants_table = profile || strcmp(setting, "1") == 0;
  tegu_profiling = wants_table || trace_path;
  run_start = tegu_seconds();
  if (tegu_profiling || stats_path)
    tegu_at_exit(write_reports);
}
