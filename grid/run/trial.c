#include "grid/run/trial.h"

#include "base/report.h"
#include "grid/mesh.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static FILE *report;
static int last_step, period, steps_begun;
static TeguTrial trial;
static double period_start, previous_time;
static TeguStats stats_at_start;

static double bytes_moved(const TeguStats *stats) {
  return (double)(stats->bytes_to_device + stats->bytes_to_host);
}

static void end_period(void) {
  if (tegu_program.device)
    tegu_synchronize();
  TeguPeriod *ended = &trial.periods[period++];
  ended->loop_count = tegu_profile_take(&ended->loops);
  ended->compile_seconds = tegu_stats.compile_seconds - stats_at_start.compile_seconds;
  ended->seconds = tegu_seconds() - period_start - ended->compile_seconds;
  ended->bytes = bytes_moved(&tegu_stats) - bytes_moved(&stats_at_start);
  tegu_profiling = period < TEGU_TIMED;
  stats_at_start = tegu_stats;
  period_start = tegu_seconds();
}

static void note_grid(void) {
  if (tegu_grid.tn >= trial.cells)
    trial.cells = tegu_grid.tn, trial.depth = tegu_grid.depth;
}

static void finish(void) {
  note_grid();
  end_period();
  tegu_write_trial(report, &trial);
  if (fclose(report) != 0)
    tegu_fatal("cannot write the report of the trial: %s", strerror(errno));
  for (int n = 0; n < TEGU_PERIODS; n++)
    free(trial.periods[n].loops);
}

void tegu_trial_start(void) {
  const char *setting = getenv(TEGU_TRIAL_VARIABLE);
  if (!setting)
    return;
  char *path = NULL;
  last_step = (int)strtol(setting, &path, 10);
  if (*path != ' ' || !(report = fopen(path + 1, "we")))
    tegu_fatal(TEGU_TRIAL_VARIABLE " is for `tegu check --run` to set; unset it");
  unsetenv(TEGU_TRIAL_VARIABLE); // for the programs that this one starts
  tegu_profiling = true;
  period_start = tegu_seconds();
  tegu_at_finish(finish);
}

void tegu_trial_step(void) {
  if (!report)
    return;
  note_grid();
  if (*tegu_program.t > previous_time) // a second run starts again from 0
    trial.periods[period].simulated += *tegu_program.t - previous_time;
  previous_time = *tegu_program.t;
  if (steps_begun == last_step) {
    trial.cut_short = true;
    exit(EXIT_SUCCESS);
  }
  if (steps_begun == 1 || steps_begun == last_step / 2 + 1)
    end_period();
  steps_begun++;
  trial.periods[period].steps++;
}
