// A drawing call that cannot be obeyed says so, with the user's line, and the run goes on.
#ifndef TEGU_GRID_VIEW_COMPLAINTS_H
#define TEGU_GRID_VIEW_COMPLAINTS_H

#include "base/report.h"

// The call that later complaints are about. `file` may be NULL.
void tegu_view_call(const char *name, const char *file, int line);
// Returns false. Rank 0 prints each message once, since a film repeats its calls.
bool tegu_view_complain(const char *format, ...) TEGU_PRINTF(1, 2);

// Between these two, arithmetic that has no result does not trap. Pairs may nest.
void tegu_view_hold_traps(void);
void tegu_view_release_traps(void);

#endif
