#include "grid/stopping.h"

#include "base/report.h"
#include "grid/io/snapshot.h"
#include "grid/ranks.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SNAPSHOT "restart"
enum { GO_ON, OUT_OF_TIME, GOT_SIGUSR1, GOT_SIGTERM };
enum { SECONDS_TO_END = 300, SECONDS_FOR_STEP = 30, WARNING_COUNT = 2 };

bool tegu_expects_to_stop;

static const int warnings[WARNING_COUNT] = {SIGUSR1, SIGTERM};
static bool is_caught[WARNING_COUNT], listening, has_deadline, has_watchdog;
static volatile sig_atomic_t warned;
static double deadline;
static timer_t watchdog; // SIGTERM still ends a program whose step never does

// time = [[hours ":"] minutes ":"] seconds
static bool parse_time(const char *text, double *seconds) {
  *seconds = 0;
  for (int part = 0; part < 3; part++) {
    size_t digits = strspn(text, "0123456789");
    if (digits == 0)
      return false;
    *seconds = 60 * *seconds + (double)strtoul(text, NULL, 10);
    if (text[digits] != ':')
      return text[digits] == '\0';
    text += digits + 1;
  }
  return false;
}

void tegu_read_maxruntime(int *argc, char **argv) {
  int kept = *argc > 0;
  for (int i = 1; i < *argc; i++) {
    double seconds = 0;
    if (strcmp(argv[i], "--maxruntime") != 0 && strcmp(argv[i], "-m") != 0)
      argv[kept++] = argv[i];
    else if (i + 1 < *argc && parse_time(argv[i + 1], &seconds)) {
      deadline = tegu_seconds() + seconds - SECONDS_TO_END;
      has_deadline = true;
      i++;
    } else
      tegu_fatal("%s takes a time as H:M:S, such as 24:00:00", argv[i]);
  }
  if (kept < *argc)
    argv[kept] = NULL;
  *argc = kept;
}

static void set_watchdog(int seconds) {
  if (has_watchdog)
    timer_settime(watchdog, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL);
}

static void hear(int number) {
  if (number == SIGTERM && warned != GOT_SIGTERM)
    set_watchdog(SECONDS_FOR_STEP);
  if (warned != GOT_SIGTERM)
    warned = number == SIGTERM ? GOT_SIGTERM : GOT_SIGUSR1;
}

// A program that handles or ignores a signal keeps it.
static void start_listening(void) {
  listening = true;
  struct sigevent last_resort = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
  has_watchdog = has_watchdog || timer_create(CLOCK_MONOTONIC, &last_resort, &watchdog) == 0;
  for (int n = 0; n < WARNING_COUNT; n++) {
    struct sigaction action;
    is_caught[n] = sigaction(warnings[n], NULL, &action) == 0 && action.sa_handler == SIG_DFL;
    action = (struct sigaction){.sa_handler = hear, .sa_flags = SA_RESTART};
    if (is_caught[n])
      sigaction(warnings[n], &action, NULL);
  }
}

void tegu_stop_listening(void) {
  for (int n = 0; listening && n < WARNING_COUNT; n++) {
    struct sigaction action;
    if (is_caught[n] && sigaction(warnings[n], NULL, &action) == 0 && action.sa_handler == hear)
      signal(warnings[n], SIG_DFL);
  }
  listening = false;
}

// The program never asked for this file to be written, so whatever has its name may be precious.
static void keep_foreign_file(void) {
  if (tegu_rank > 0 || !tegu_is_foreign_file(SNAPSHOT))
    return;
  char name[sizeof SNAPSHOT + 16];
  struct stat status;
  int number = 0;
  do
    snprintf(name, sizeof name, SNAPSHOT ".old-%d", ++number);
  while (lstat(name, &status) == 0);
  // A second link leaves the old snapshot in place until the new one is whole.
  const bool is_file = lstat(SNAPSHOT, &status) == 0 && S_ISREG(status.st_mode);
  if (!(is_file && link(SNAPSHOT, name) == 0) && rename(SNAPSHOT, name) != 0)
    tegu_fatal("the run must stop, but cannot move the file '" SNAPSHOT "' out of the way of its "
               "snapshot: %s",
               strerror(errno));
  tegu_notice("this run did not write the file '" SNAPSHOT "', which is kept as '%s'", name);
}

static void save(int reason) {
  static const char *const causes[] = {[OUT_OF_TIME] = "the time limit is near",
                                       [GOT_SIGUSR1] = "SIGUSR1 arrived",
                                       [GOT_SIGTERM] = "SIGTERM arrived"};
  warned = GOT_SIGTERM; // so that no further signal starts the watchdog
  set_watchdog(0);
  keep_foreign_file();
  const bool saved = tegu_dump(SNAPSHOT, *tegu_program.all, NULL, true);
  warned = GO_ON;
  if (tegu_rank == 0)
    tegu_notice("%s, so the run stops at step %d, t = %g; %s", causes[reason], *tegu_program.iter,
                *tegu_program.t, saved ? "its snapshot is '" SNAPSHOT "'" : "it has no snapshot");
}

bool tegu_must_stop(void) {
  static bool has_stopped;
  if (has_stopped) // a later run would overwrite the snapshot
    exit(EXIT_SUCCESS);
  if (!listening)
    start_listening();
  if (*tegu_program.iter == 0 || !*tegu_program.grid) // there is nothing to save yet
    return false;
  int reason = warned;
  if (reason == GO_ON && has_deadline && tegu_seconds() >= deadline)
    reason = OUT_OF_TIME;
  if (tegu_rank_count > 1)
    tegu_ranks_all_reduce(&reason, 1, TEGU_HOST_INT, TEGU_MAX);
  if (reason == GO_ON)
    return false;
  save(reason);
  if (reason != OUT_OF_TIME)
    exit(tegu_expects_to_stop ? EXIT_SUCCESS : 128 + (reason == GOT_SIGTERM ? SIGTERM : SIGUSR1));
  return has_stopped = true;
}
