// What a loop over items needs beyond a loop over cells.
#ifndef TEGU_GRID_LOOPS_ITEMS_H
#define TEGU_GRID_LOOPS_ITEMS_H

#include "grid/items.h"

// Binds the loop, and returns the binding without the list's columns, which stays in
// `sweep->with_columns`. Both last until the next binding of the loop.
const TeguBinding *tegu_bind_items(TeguSweep *sweep, unsigned flags);
void tegu_queue_items(const TeguSweep *sweep, const TeguResult *results);
// Brings the columns to the host.
void tegu_before_host_items(const TeguSweep *sweep);

#endif
