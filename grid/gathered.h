// The values around a few points, brought from a device in one transfer. While the host is at such
// a point, its reads and writes of those values go to the point's record.
#ifndef TEGU_GRID_GATHERED_H
#define TEGU_GRID_GATHERED_H

#include "grid/handles.h"

// The record of the point that the host is at, or NULL. A tree's tables are then not on the host.
extern void *tegu_gathered_record;

// The place of a real in that record, or NULL if it has none. `s` is the handle of the layer.
void *tegu_gathered_value(scalar s, Point point);
// One of the words of a tree's cell, from the record if it is there.
int tegu_gathered_word(Point point, int word);

// ---- Probes: many positions at which the host reads a list of fields. All ranks take part.

// With `linear`, the neighbours of each cell are wanted too.
void tegu_begin_probes(const scalar *list, const coord *places, int count, bool linear);
// Goes to one of the places, and returns its cell. The level is negative if this rank has none.
Point tegu_go_to_probe(int number);
void tegu_end_probes(void);

// Counts a call of interpolate() on the host, and says once if there are many in a row.
void tegu_count_single_probe(void);

#endif
