// The trial run of `tegu check --run`: a few steps are measured, and the program then ends.
#ifndef TEGU_GRID_RUN_TRIAL_H
#define TEGU_GRID_RUN_TRIAL_H

#include "gpu/profile.h"

// The command sets this to "STEPS FILE", and prints the report that the program leaves in FILE.
#define TEGU_TRIAL_VARIABLE "TEGU_TRIAL"

void tegu_trial_start(void);
// Called before each step.
void tegu_trial_step(void);

// Consecutive steps, and what they took.
typedef struct {
  int steps;
  double seconds, compile_seconds; // the first leaves out the second
  double simulated;                // how far t went
  double bytes;                    // between the host and the device
  TeguTotal *loops;                // those that ran, if the period was profiled
  size_t loop_count;
} TeguPeriod;

// Profiling slows a GPU down, so the loops and the whole step are timed in different periods.
enum { TEGU_START_UP, TEGU_PROFILED, TEGU_TIMED, TEGU_PERIODS };

typedef struct {
  TeguPeriod periods[TEGU_PERIODS];
  long cells; // the most at the start of a step
  int depth;
  bool cut_short; // the program would have gone on
} TeguTrial;

// Sorts the loops.
void tegu_write_trial(FILE *file, TeguTrial *trial);

#endif
