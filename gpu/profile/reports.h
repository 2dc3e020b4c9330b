// The three reports of a run: counters, a table and a trace.
#ifndef TEGU_GPU_PROFILE_REPORTS_H
#define TEGU_GPU_PROFILE_REPORTS_H

#include "gpu/profile.h"

#include <stdio.h>

void tegu_write_stats(FILE *file, const char *device, const char *description);

// Sorts `totals`. `copy_speed` is in bytes per second, or 0 if unknown.
void tegu_print_profile(TeguTotal *totals, size_t count, double run_seconds, double copy_speed);

// A trace in the JSON form of the Trace Event Format. Times are seconds from the start of the run,
// and a NULL activity is the compiler's.
void tegu_trace_begin(FILE *file, int rank);
void tegu_trace_add(FILE *file, int rank, const TeguActivity *activity, double start,
                    double seconds, size_t bytes);
void tegu_trace_add_exchange(FILE *file, int rank, const char *what, double start, double seconds,
                             size_t bytes);
void tegu_trace_end(FILE *file);

#endif
