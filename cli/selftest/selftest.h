// What the files of `tegu selftest` share. All that touches a device runs in a child process, so a
// crash or a hang fails one check and the report is still written.
#ifndef TEGU_CLI_SELFTEST_SELFTEST_H
#define TEGU_CLI_SELFTEST_SELFTEST_H

#include "cli/system.h"

// ---- child.c ------------------------------------------------------------------------------------

enum { EXIT_SKIPPED = 77 };

typedef struct {
  int status;   // 0 for success
  char *ending; // how it ended, in words
  char *output, *log;
} Child;

extern unsigned child_seconds; // after which a child is stopped

// `settings` are NAME=VALUE, for its environment. Both lists end with NULL, and `settings` may be
// NULL.
Child run_child(const char *const *command, const char *const *settings);
void child_release(Child *child);

// A file's path in the scratch folder. The caller frees it.
char *scratch_path(const char *name);
// The caller frees the text, which is empty if the file cannot be read.
char *read_text(const char *path);

// ---- report.c -----------------------------------------------------------------------------------

// Text goes to standard output and to the report at once.
bool open_report(const char *path);
void say(const char *format, ...) TEGU_PRINTF(1, 2);
// The last `lines` lines, indented.
void say_lines(const char *text, int lines);
bool close_report(void);

// Versions, settings and devices. Returns whether a device can be chosen.
bool describe_machine(bool *on_host);

// ---- driver.c -----------------------------------------------------------------------------------

// In a child: checks one feature of the device's driver, and returns the exit status.
int check_driver(const char *feature);

// ---- checks.c -----------------------------------------------------------------------------------

typedef struct {
  int passed, failed, skipped;
} Tally;

typedef struct {
  bool quick, on_host;
  const char *const *names; // of the checks to run, ended by NULL; all if there are none
} Selection;

bool is_check(const char *name);
// Returns false if the device is past use.
bool run_checks(const Selection *selection, Tally *tally);

// ---- programs.c ---------------------------------------------------------------------------------

// Compiles a program of the installed tree once for each set of flags, which ends with NULL.
// Returns the executable's path, which lasts until exit, or NULL after adding why to `problem`.
const char *program_from(const char *source, const char *const *flags, TeguText *problem);

void time_workloads(bool on_host, Tally *tally);

#define SELF "/proc/self/exe"

#endif
