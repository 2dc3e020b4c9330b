// The records of gathered points: their layout, which gpu/specialise.h gives, and their journey.
#ifndef TEGU_GRID_LOOPS_RECORDS_H
#define TEGU_GRID_LOOPS_RECORDS_H

#include "gpu/boards.h"
#include "grid/gathered.h"
#include "grid/loops.h"

// Whether the grid is so small that moving its fields costs less than compiling a kernel to avoid
// it.
bool tegu_fields_move_whole(void);
// Whether so many records are more bytes than the fields and the mesh that they come from.
bool tegu_records_are_dense(const TeguBinding *binding, int64_t count, int64_t cells);

int tegu_recorded_layers(const TeguBinding *binding, int access);
size_t tegu_record_bytes(const TeguBinding *binding);

// Makes it the record that the host is at, and returns its cell. NULL is no record.
Point tegu_go_to_record(const TeguBinding *binding, TeguPointKey *record);

// Runs a binding that has a board, and waits for it.
void tegu_run_with_board(TeguSweep *sweep, const TeguBinding *binding, const void *board,
                         size_t bytes);
// The board as that run has left it.
void tegu_read_board(void *board, size_t bytes);

#endif
