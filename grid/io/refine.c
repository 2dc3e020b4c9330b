#include "grid/io/refine.h"

#include "base/report.h"
#include "grid/staleness.h"
#include "grid/uniform/levels.h"

#include <stdlib.h>

static bool *mark_of(const TeguRefinement *refinement, const TeguCell *cell) {
  const TeguBox *box = &refinement->tree.boxes[cell->level];
  size_t index = 0;
  for (int axis = 0; axis < 3; axis++)
    index = index * (box->high[axis] - box->low[axis]) + (cell->at[axis] - box->low[axis]);
  return &refinement->refined[cell->level][index];
}

void tegu_refinement_begin(TeguRefinement *refinement) {
  for (int level = 0; level < refinement->tree.depth; level++)
    refinement->refined[level] =
        tegu_allocate(tegu_box_points(&refinement->tree.boxes[level]) + 1, sizeof(bool));
}

void tegu_mark_refined(TeguRefinement *refinement, const TeguCell *cell) {
  if (refinement->refined[cell->level])
    *mark_of(refinement, cell) = true;
}

typedef void (*Rule)(Point, scalar);

// What refines the field on a tree: bilinear interpolation, unless a solver or the program chose
// another rule. Values that do not lie at the centres have none, and are copied.
static Rule rule_of(const TeguField *field) {
  if (field->tegu_d[0] != 0)
    return NULL;
  const bool is_chosen = field->refine && field->refine != tegu_program.no_restriction &&
                         field->refine != tegu_program.prolongation;
  return is_chosen ? field->refine : field->prolongation;
}

static void prolong_cell(scalar s, const TeguCell *cell, const TeguValues *parents,
                         const TeguValues *children) {
  const int dimensions = tegu_program.dimensions, ghosts = tegu_program.ghosts;
  const Rule rule = rule_of(&tegu_fields[s.i]);
  if (rule) {
    const int *cells = tegu_levels[cell->level].cells;
    rule((Point){.i = cell->at[0] + ghosts,
                 .j = dimensions > 1 ? cell->at[1] + ghosts : 0,
                 .k = dimensions > 2 ? cell->at[2] + ghosts : 0,
                 .level = cell->level,
                 .n = {cells[0], cells[1], cells[2]}},
         s);
    return;
  }
  const double value = tegu_value(parents, cell->at[0], cell->at[1], cell->at[2]);
  for (int child = 0; child < 1 << dimensions; child++) {
    const TeguCell below = tegu_child_cell(*cell, child, dimensions);
    tegu_set_value(children, below.at[0], below.at[1], below.at[2], value);
  }
}

static void prolong_level(const TeguRefinement *refinement, scalar s, int level) {
  const TeguValues parents = tegu_field_values(s, level, TEGU_READ);
  const TeguValues children = tegu_field_values(s, level + 1, TEGU_WRITE);
  TeguBox box = refinement->tree.boxes[level + 1];
  for (int axis = 0; axis < 3; axis++)
    box.low[axis] /= 2, box.high[axis] = (box.high[axis] + 1) / 2;
  for (int i = box.low[0]; i < box.high[0]; i++)
    for (int j = box.low[1]; j < box.high[1]; j++)
      for (int k = box.low[2]; k < box.high[2]; k++) {
        const TeguCell cell = {level, {i, j, k}};
        if (!*mark_of(refinement, &cell))
          prolong_cell(s, &cell, &parents, &children);
      }
  tegu_field_changed(s);
}

static bool holds(const scalar *fields, int count, scalar s) {
  for (int at = 0; at < count; at++)
    if (fields[at].i == s.i)
      return true;
  return false;
}

// A rule may read the children of the fields that its own depends on, so those come first.
static scalar *add_in_order(scalar *ordered, scalar s, const scalar *fields, int count, int depth) {
  if (s.i < 0 || depth > count || !holds(fields, count, s))
    return ordered;
  for (const scalar *other = tegu_fields[s.i].depends; other && other->i >= 0; other++)
    if (!tegu_list_has(ordered, other, sizeof s))
      ordered = add_in_order(ordered, *other, fields, count, depth + 1);
  return tegu_list_has(ordered, &s, sizeof s) ? ordered
                                              : tegu_list_append(ordered, &s, 1, sizeof s);
}

void tegu_refinement_finish(TeguRefinement *refinement, const scalar *fields) {
  const int count = refinement->tree.field_count;
  scalar *ordered = NULL;
  for (int field = 0; field < count; field++)
    ordered = add_in_order(ordered, fields[field], fields, count, 0);
  for (const scalar *s = ordered; s && s->i >= 0; s++)
    tegu_field_changed(*s);
  for (int level = 0; refinement->refined[level]; level++) {
    tegu_boundary_level(ordered, level);
    for (const scalar *s = ordered; s && s->i >= 0; s++)
      (void)tegu_field_values(*s, level, TEGU_READ); // a rule may read any field at a seam
    for (const scalar *s = ordered; s && s->i >= 0; s++)
      prolong_level(refinement, *s, level);
    free(refinement->refined[level]);
  }
  free(ordered);
}
