// The line that says how far a run has got.
#ifndef TEGU_GRID_RUN_PROGRESS_H
#define TEGU_GRID_RUN_PROGRESS_H

#include <stdbool.h>

extern bool tegu_showing_progress;
void tegu_progress_start(void);
void tegu_progress_step(void);
void tegu_progress_erase(void);

#endif
