// The progress line. It goes to the terminal itself, so that it never enters a redirected stream.
#include "grid/run/progress.h"
#include "grid/events.h"
#include "grid/ranks.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_LINES = 0.5;
static const char ERASE_LINE[] = "\r\033[K";

bool tegu_showing_progress;

static int terminal = -1;
static bool is_on_screen;
static struct {
  double seconds, t;
  int step;
} previous;

void tegu_progress_start(void) {
  if (tegu_rank == 0 && tegu_switch_is_on("TEGU_PROGRESS", tegu_program.progress))
    terminal = open("/dev/tty", O_WRONLY | O_CLOEXEC);
  tegu_showing_progress = terminal >= 0;
}

static void show(const char *text) {
  if (tcgetpgrp(terminal) != getpgrp()) // a job in the background keeps quiet
    return;
  if (write(terminal, text, strlen(text)) < 0)
    tegu_showing_progress = false;
}

void tegu_progress_erase(void) {
  if (is_on_screen)
    show(ERASE_LINE);
  is_on_screen = false;
}

static void describe_time_left(char *text, size_t size, double seconds) {
  if (!(seconds >= 0 && seconds < 1e9)) {
    text[0] = '\0';
    return;
  }
  long whole = lround(seconds);
  snprintf(text, size, ", %ld:%02ld:%02ld left", whole / 3600, whole / 60 % 60, whole % 60);
}

void tegu_progress_step(void) {
  int step = *tegu_program.iter;
  double seconds = tegu_seconds(), t = *tegu_program.t, elapsed = seconds - previous.seconds;
  bool has_advanced = step > previous.step && previous.seconds > 0;
  if (has_advanced && elapsed < SECONDS_BETWEEN_LINES)
    return;
  if (has_advanced) {
    double step_rate = (step - previous.step) / elapsed;
    char left[48], line[160];
    describe_time_left(left, sizeof left, tegu_seconds_left(step_rate, (t - previous.t) / elapsed));
    snprintf(line, sizeof line, "%st = %g, step %d, %.3g cells.steps/s%s\r", ERASE_LINE, t, step,
             step_rate * (double)tegu_grid.tn, left);
    show(line);
    is_on_screen = true;
  }
  previous.seconds = seconds, previous.t = t, previous.step = step;
}
