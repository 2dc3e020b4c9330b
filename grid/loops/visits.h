// The order in which the host visits the points of a loop, for points that are known by their
// records alone.
#ifndef TEGU_GRID_LOOPS_VISITS_H
#define TEGU_GRID_LOOPS_VISITS_H

#include "grid/loops/records.h"

typedef struct {
  uint64_t order[3];
  TeguPointKey *record;
} TeguVisit;

// The caller frees the array.
TeguVisit *tegu_order_visits(TeguLoopKind kind, const TeguBinding *binding, char *records,
                             int count);
// Puts the records themselves in the order that a sieve's final run needs.
void tegu_sort_records(const TeguBinding *binding, char *records, int count);

#endif
