// Ending a run early, with a snapshot: for a batch system's signal, or for its time limit.
#ifndef TEGU_GRID_STOPPING_H
#define TEGU_GRID_STOPPING_H

#include <stdbool.h>

// Takes `--maxruntime H:M:S` or `-m H:M:S` out of the arguments.
void tegu_read_maxruntime(int *argc, char **argv);

// Set by maxruntime.h. Without it, a program that a signal stops has the status of a killed one, so
// that no script takes its results for complete.
extern bool tegu_expects_to_stop;

// Called by all ranks before each step. After SIGTERM or SIGUSR1 it writes the snapshot and ends
// the program. When time is nearly up, it writes the snapshot and returns true.
bool tegu_must_stop(void);
// Between runs, signals have their usual effect.
void tegu_stop_listening(void);

#endif
