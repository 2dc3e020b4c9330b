// Which fields have ghosts or coarse levels that are out of date, and refreshing them.
#ifndef TEGU_GRID_STALENESS_H
#define TEGU_GRID_STALENESS_H

#include "grid/loops.h"

// To be called after writing a buffer other than by a loop: its ghosts, seams and coarse levels
// are out of date.
void tegu_field_changed(scalar s);

// boundary(): applies the conditions of the stale fields in a list, on the finest level.
void tegu_boundary(const scalar *list);
// boundary_level(): applies them whether stale or not; a negative level is the finest.
void tegu_boundary_level(const scalar *list, int level);

bool tegu_needs_restriction(scalar s);

// The TEGU_FRESH_ bits of a field, for snapshots.
int tegu_freshness(scalar s);
void tegu_set_freshness(scalar s, int bits);
// The clock counts the writes to fields.
uint64_t tegu_write_clock(void);
bool tegu_written_since(scalar s, uint64_t time);

void tegu_staleness_reset(int field);
void tegu_refresh_for(const TeguBinding *binding);
void tegu_mark_written(const TeguBinding *binding, const TeguLoop *loop);

#endif
