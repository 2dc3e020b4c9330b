// What a run carries from step to step beside the fields that Basilisk's snapshots hold. Solvers
// name it here, so that a run that is stopped and restored gives the bits of an unbroken one.
#ifndef TEGU_GRID_KEPT_H
#define TEGU_GRID_KEPT_H

#include "grid/handles.h"
#include "grid/records.h"

// Until the run ends, snapshots hold these bytes under `name`. If restore() has already read a
// value of that name and size, the first call puts it in place, and returns true. The variable
// must outlive the run, and hold no pointer.
bool tegu_keep_bytes(const char *name, void *address, size_t size);
// Until the run ends, snapshots hold these fields even if they are marked `nodump`.
void tegu_keep_list(const scalar *list);
// Whether restore() took all these fields, on their own mesh, from a run that was past its `init`
// events, and no loop has written them since.
bool tegu_list_is_resumed(const scalar *list);

// ---- For the library ----------------------------------------------------------------------------

void tegu_kept_forget(void); // at the start of a run
bool tegu_is_kept(scalar s);
void tegu_kept_save(TeguRecords *records);
// With `starting`, a variable that the program has already set in this run is left alone.
void tegu_kept_load(const TeguRecords *records, bool starting);
// Declares what tegu_list_is_resumed() answers for. NULL is no field.
void tegu_mark_resumed(const scalar *list);

#endif
