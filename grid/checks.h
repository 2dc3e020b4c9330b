// Checks of what loops do with fields: misuse, values that are not finite, and traps.
#ifndef TEGU_GRID_CHECKS_H
#define TEGU_GRID_CHECKS_H

#include "grid/handles.h"

void tegu_require_live_fields(const TeguBinding *binding);

// Counts a run on the host that should have been on the device, and says why unless `*told`.
void tegu_count_fallback(const TeguBinding *binding, const char *what, bool *told);

// Says once if the finest cells are too small for their coordinates to be floats.
void tegu_check_coordinates(void);
// Says that the run ends with a NaN or an infinity in each of these fields.
void tegu_report_non_finite(const scalar *list);

extern bool tegu_checking;
void tegu_check_written(const TeguBinding *binding);
// Only warns, since no loop may read them; returns whether it did.
bool tegu_check_ghosts(const TeguBinding *binding, int field, int level, TeguBox box);
void tegu_traps_start(void);
// Around work whose invalid results mean nothing. The first returns what the second takes.
int tegu_traps_suspend(void);
void tegu_traps_resume(int suspended);

#endif
