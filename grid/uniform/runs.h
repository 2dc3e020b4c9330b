// How loops and boundary conditions run on a uniform grid.
#ifndef TEGU_GRID_UNIFORM_RUNS_H
#define TEGU_GRID_UNIFORM_RUNS_H

#include "gpu/items.h"
#include "grid/loops.h"

// Completes `run` from the binding, and queues it.
void tegu_queue_binding(const TeguBinding *binding, int level, TeguRun *run);
void tegu_before_host_run(const TeguBinding *binding, int level);
void tegu_after_host_run(const TeguBinding *binding);

// For the mesh's table.
void tegu_choose_box(TeguSweep *sweep);
void tegu_queue_box(const TeguSweep *sweep, const TeguBinding *binding, const TeguResult *results);
void tegu_before_host_box(TeguSweep *sweep, const TeguBinding *binding, bool fetch);
const TeguCellFinder *tegu_open_level_to_items(const TeguBinding *binding, TeguItemSlot *slots);

#endif
