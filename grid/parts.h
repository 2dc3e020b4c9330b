// A tree on several ranks, each of which owns a part of it. docs/architecture.md explains how.
#ifndef TEGU_GRID_PARTS_H
#define TEGU_GRID_PARTS_H

#include "grid/ranks.h"
#include "grid/trees.h"

static inline bool tegu_tree_is_cut(void) {
  return tegu_rank_count > 1 && tegu_mesh->is_tree;
}

// ---- Only for a tree that is cut. All ranks call these in the same order.

// Puts a mesh in place that wraps the tree's own.
void tegu_parts_start(void);

// In place of the functions of grid/trees.h with such names.
void tegu_parts_decide_change(void);
bool tegu_parts_end_change(TeguChange *change);
void tegu_parts_apply_mask(unsigned sides);
// Moves the cuts if the parts have become unequal. No cell may be marked.
void tegu_parts_balance(void);

// refine_cell() and coarsen_cell(), with TEGU_TOO_COARSE or TEGU_UNWANTED. This one alone is not
// called by all ranks. It marks the cell if it is an own one.
void tegu_parts_request(Point point, const scalar *list, int mark, int flag);
// Around the change that those marks ask for. The first returns their list of fields, on the heap,
// or NULL if no rank has made any. Cells stay with their ranks, since their flags would not move.
scalar *tegu_parts_take_requests(void);
void tegu_parts_end_requests(void);

// What some ranks alone have written becomes stale on all.
void tegu_parts_agree(void);
// The same before a loop's conditions, unless the loop needs nothing from other ranks.
void tegu_parts_before_refresh(const TeguBinding *binding);
// Brings the copies that a stencil reads up to date, down to that level.
void tegu_parts_share(const scalar *list, int finest);

#endif
