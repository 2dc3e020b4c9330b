// tegu selftest: checks the chosen device against the host, and writes a report.
#include "cli/commands.h"
#include "cli/selftest/selftest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REPORT "tegu-selftest.txt"

static bool parse_seconds(const char *text) {
  char *end = NULL;
  long seconds = text ? strtol(text, &end, 10) : 0;
  if (seconds < 1 || seconds > 1000000 || *end)
    return complain("--timeout takes a whole number of seconds, from 1 to 1000000");
  child_seconds = (unsigned)seconds;
  return true;
}

// ("--quick" | "--timeout" SECONDS | CHECK)*
static bool parse(char **words, Selection *selection, const char **names) {
  for (; *words; words++)
    if (strcmp(*words, "--quick") == 0)
      selection->quick = true;
    else if (strcmp(*words, "--timeout") == 0) {
      if (!parse_seconds(*++words))
        return false;
    } else if (is_check(*words))
      *names++ = *words;
    else
      return complain("'%s' is no option or check; see 'tegu selftest --help'", *words);
  *names = NULL;
  return true;
}

int selftest_command(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "--driver") == 0)
    return check_driver(argv[2]);
  const char *names[argc];
  Selection selection = {.names = names};
  if (!parse(argv + 1, &selection, names))
    return EXIT_USAGE;
  if (!scratch_folder() || !open_report(REPORT))
    return EXIT_FAILURE;
  // They change how kernels are fused and launched, and belong to the user's own runs.
  unsetenv("TEGU_PROFILE");
  unsetenv("TEGU_CHECK");
  setenv("TEGU_COMPILE", "wait", 1); // it is the compiled kernels that are tested and timed
  Tally tally = {0};
  if (!describe_machine(&selection.on_host))
    tally.failed++;
  else if (run_checks(&selection, &tally) && !selection.quick && !*names)
    time_workloads(selection.on_host, &tally);
  printf("\nThis report is in " REPORT ".%s\n", tally.failed ? " Please send it to us." : "");
  if (tally.skipped)
    say("%d skipped\n", tally.skipped);
  say("%d passed, %d failed\n", tally.passed, tally.failed);
  return close_report() && !tally.failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
