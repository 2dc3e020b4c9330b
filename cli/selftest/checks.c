// The checks, and the search for a switch that avoids a failure.
#include "cli/selftest/selftest.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  const char *name;
  // A program that prints the same on the device as on the CPU. NULL for a check of driver.c.
  const char *source, *grid, *arguments[2];
  const char *kernel;  // a kind that must occur, as it starts kernels' names
  const char *setting; // that brings it about
  bool essential;      // nothing else can work without it
  bool slow;           // left out by --quick
} Check;

#define UNIFORM "selftest/uniform.c"
#define MARCH "TEGU_SHAPES=marching"

static const Check checks[] = {
    {.name = "copies", .essential = true},
    {.name = "launches", .essential = true},
    {.name = "polling"},
    {.name = "streams"},
    {.name = "graphs"},
    {"plain", UNIFORM, "multigrid", {"steps", "16"}, .setting = "TEGU_FUSE=0"},
    {"functions", UNIFORM, "multigrid", {"functions", "16"}, .setting = "TEGU_FUSE=0"},
    {"tiles", UNIFORM, "multigrid", {"stencils", "64"}, .kernel = "tile"},
    {"tiles-3D", UNIFORM, "multigrid3D", {"stencils", "16"}, .kernel = "tile"},
    {"marching", UNIFORM, "multigrid", {"stencils", "256"}, .kernel = "march", .setting = MARCH},
    {"marching-3D", UNIFORM, "multigrid3D", {"stencils", "64"}, "march", MARCH, .slow = true},
    {"lists", UNIFORM, "multigrid", {"cycles", "32"}, .kernel = "list"},
    {"reductions", UNIFORM, "multigrid", {"reductions", "64"}, .kernel = "tile"},
    {"trees", "selftest/tree.c", "quadtree", {"5", "6"}, .kernel = "cells"},
};
enum { CHECK_COUNT = sizeof checks / sizeof *checks };

typedef struct {
  const char *name, *flag, *tolerance;
} Precision;

static const Precision precisions[] = {{"single", "-DSINGLE_PRECISION", "1e-4"},
                                       {"double", "-DDOUBLE_PRECISION", "1e-11"}};

// From the one that costs least speed to the one that costs most.
static const char *const switches[] = {"TEGU_STREAMS=0", "TEGU_POLL=0", "TEGU_GRAPHS=0",
                                       "TEGU_FUSE=0"};
enum { SWITCH_COUNT = sizeof switches / sizeof *switches, ALL_SWITCHES = (1 << SWITCH_COUNT) - 1 };

typedef enum { PASSED, FAILED, SKIPPED, NOT_COMPILED } Verdict;

// One run of a check.
typedef struct {
  const Check *check;
  const Precision *precision;
  unsigned switched; // a bit for each of the switches
  TeguText notes;
} Trial;

static Child run_trial_command(const Trial *trial, const char *const *command) {
  StringList settings = {0};
  string_list_add(&settings, "TEGU_VERBOSE=1");
  string_list_addf(&settings, "TEGU_STATS=%s/counters", scratch_folder());
  if (trial->check->setting)
    string_list_add(&settings, trial->check->setting);
  for (int i = 0; i < SWITCH_COUNT; i++)
    if (trial->switched >> i & 1)
      string_list_add(&settings, switches[i]);
  Child child = run_child(command, (const char *const *)settings.items);
  string_list_release(&settings);
  return child;
}

static Verdict fail_with(Trial *trial, const Child *child) {
  tegu_text_add(&trial->notes, "%s%s\n", child->log, child->ending);
  return FAILED;
}

static Verdict try_driver(Trial *trial) {
  const char *command[] = {SELF, "selftest", "--driver", trial->check->name, NULL};
  Child child = run_trial_command(trial, command);
  Verdict verdict = child.status == 0              ? PASSED
                    : child.status == EXIT_SKIPPED ? SKIPPED
                                                   : fail_with(trial, &child);
  if (verdict != FAILED)
    tegu_text_add(&trial->notes, "%.*s", (int)strcspn(child.output, "\n"), child.output);
  child_release(&child);
  return verdict;
}

static long counter(const char *key) {
  char *path = scratch_path("counters"), *text = read_text(path);
  char *pattern = string_format("\"%s\":", key);
  const char *found = strstr(text, pattern);
  long value = found ? strtol(found + strlen(pattern), NULL, 10) : -1;
  free(pattern);
  free(text);
  free(path);
  return value;
}

// Agreement proves nothing if the work was done in some other way.
static Verdict confirm_kernels(Trial *trial, const char *log) {
  const char *kind = trial->check->kernel, *fuse = getenv("TEGU_FUSE");
  char *line = string_format("tegu: kernel %s_", kind ? kind : "");
  bool has_kind = !kind || trial->switched || strstr(log, line);
  free(line);
  if (!has_kind) {
    tegu_text_add(&trial->notes, "no %s kernel ran", kind);
    return fuse && strcmp(fuse, "0") == 0 ? SKIPPED : FAILED;
  }
  if (counter("host_fallbacks") != 0 || counter("launches") <= 0) {
    tegu_text_add(&trial->notes, "%sa loop did not run on the device", log);
    return FAILED;
  }
  tegu_text_add(&trial->notes, "launches: %ld, replays: %ld", counter("launches"),
                counter("replays"));
  return PASSED;
}

// The scratch folder is gone by the time that the report is read.
static void add_without_folder(TeguText *notes, const char *text) {
  const char *folder = scratch_folder();
  for (const char *at; (at = strstr(text, folder)); text = at + strlen(folder) + 1)
    tegu_text_add(notes, "%.*s", (int)(at - text), text);
  tegu_text_add(notes, "%s", text);
}

static Verdict compare_outputs(Trial *trial, const char *found, const char *expected) {
  char *device = scratch_path("device"), *host = scratch_path("host");
  if (!write_file(device, found, strlen(found)) || !write_file(host, expected, strlen(expected)))
    exit(EXIT_FAILURE);
  const char *tolerance = trial->precision->tolerance;
  Child comparison =
      run_child((const char *[]){SELF, "compare", device, host, tolerance, tolerance, NULL}, NULL);
  Verdict verdict = comparison.status == 0 ? PASSED : FAILED;
  add_without_folder(&trial->notes, comparison.output);
  tegu_text_add(&trial->notes, "%s", comparison.log);
  child_release(&comparison);
  free(device);
  free(host);
  return verdict;
}

static const char *program_for(Trial *trial, const char *prefix, const char *precision) {
  char *grid = string_format("-grid=%s%s", prefix, trial->check->grid);
  const char *flags[] = {"-O0", grid, precision, NULL};
  const char *program = program_from(trial->check->source, flags, &trial->notes);
  free(grid);
  return program;
}

// The CPU grid, in double precision, shares no kernel with any device.
static Verdict try_program(Trial *trial) {
  const char *const *arguments = trial->check->arguments;
  const char *reference = program_for(trial, "", NULL);
  const char *program = reference ? program_for(trial, "hip/", trial->precision->flag) : NULL;
  if (!program)
    return NOT_COMPILED;
  Child host = run_child((const char *[]){reference, arguments[0], arguments[1], NULL}, NULL);
  Child device =
      run_trial_command(trial, (const char *[]){program, arguments[0], arguments[1], NULL});
  Verdict verdict = host.status != 0 || !*host.output ? fail_with(trial, &host)
                    : device.status != 0              ? fail_with(trial, &device)
                                         : compare_outputs(trial, device.output, host.output);
  if (verdict == PASSED)
    verdict = confirm_kernels(trial, device.log);
  child_release(&host);
  child_release(&device);
  return verdict;
}

static Verdict try(Trial *trial) {
  tegu_text_add(&trial->notes, "%s", "");
  return trial->check->source ? try_program(trial) : try_driver(trial);
}

// To pass over a feature is also to avoid it.
static bool passes_with(const Trial *failed, unsigned switched) {
  Trial trial = {failed->check, failed->precision, switched, {0}};
  Verdict verdict = try(&trial);
  free(trial.notes.chars);
  return verdict == PASSED || verdict == SKIPPED;
}

// The set of switches that avoids the failure, or 0. One run shows whether there is any.
static unsigned find_remedy(const Trial *failed) {
  if (failed->check->essential || !passes_with(failed, ALL_SWITCHES))
    return 0;
  if (passes_with(failed, 0))
    say("      It passed when run again, so the advice below may rest on chance.\n");
  for (int i = 0; i < SWITCH_COUNT; i++)
    if (passes_with(failed, 1U << i))
      return 1U << i;
  return ALL_SWITCHES;
}

static void advise(const Trial *failed, bool on_host) {
  unsigned remedy = find_remedy(failed);
  if (!remedy) {
    say("      No switch avoids this. %s\n",
        on_host ? "CPU grids use no device." : "TEGU_DEVICE=host runs without the GPU.");
    return;
  }
  say("      To avoid this, set");
  for (int i = 0; i < SWITCH_COUNT; i++)
    if (remedy >> i & 1)
      say(" %s", switches[i]);
  say("\n");
}

static Verdict run_check(const Check *check, const Precision *precision, bool on_host,
                         Tally *tally) {
  Trial trial = {check, precision, 0, {0}};
  Verdict verdict = try(&trial);
  char *title = precision ? string_format("%s, %s", check->name, precision->name)
                          : string_format("%s", check->name);
  if (verdict == PASSED || verdict == SKIPPED) {
    say("%s  %-*s%s\n", verdict == PASSED ? "ok  " : "skip", *trial.notes.chars ? 27 : 0, title,
        trial.notes.chars);
    ++*(verdict == PASSED ? &tally->passed : &tally->skipped);
  } else {
    say("FAIL  %s\n", title);
    say_lines(trial.notes.chars, 12);
    tally->failed++;
  }
  if (verdict == FAILED)
    advise(&trial, on_host);
  free(title);
  free(trial.notes.chars);
  return verdict;
}

bool is_check(const char *name) {
  for (const Check *check = checks; check < checks + CHECK_COUNT; check++)
    if (strcmp(check->name, name) == 0)
      return true;
  return false;
}

static bool is_selected(const Check *check, const Selection *selection) {
  if (*selection->names)
    return string_is_among(check->name, selection->names);
  return !check->slow || !selection->quick;
}

bool run_checks(const Selection *selection, Tally *tally) {
  for (const Check *check = checks; check < checks + CHECK_COUNT; check++) {
    if (!is_selected(check, selection))
      continue;
    for (int i = 0; check->source && i < 2; i++)
      run_check(check, &precisions[i], selection->on_host, tally);
    if (!check->source && run_check(check, NULL, selection->on_host, tally) == FAILED &&
        check->essential) {
      say("The other checks need this one, and were not run.\n");
      return false;
    }
  }
  return true;
}
