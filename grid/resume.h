// How far the events had got when a snapshot was taken, and how a run goes on from there.
#ifndef TEGU_GRID_RESUME_H
#define TEGU_GRID_RESUME_H

#include "grid/events.h"
#include "grid/handles.h"
#include "grid/records.h"

bool tegu_is_in_run(void); // from the first event of a run to its last
void tegu_save_events(TeguRecords *records);

// Sets the step and the time, and winds each schedule on to them. The events of that step that had
// not run yet follow the one that is running now. `stage` decides for those that have no record.
// Returns whether the snapshot's run was past the chain of events that is running now.
bool tegu_resume_events(int step, double t, TeguStage stage, const TeguRecords *records);

// Calls `action` once, when the first whole step after the latest restore() is over.
void tegu_after_first_step(void (*action)(void));

#endif
