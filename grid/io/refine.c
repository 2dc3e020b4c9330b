#include "grid/io/refine.h"

#include "base/report.h"
#include "grid/staleness.h"
#include "grid/uniform/levels.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static bool *mark_of(const TeguRefinement *refinement, const TeguCell *cell) {
  const TeguBox *box = &refinement->tree.boxes[cell->level];
  size_t index = 0;
  for (int axis = 0; axis < 3; axis++)
    index = index * (box->high[axis] - box->low[axis]) + (cell->at[axis] - box->low[axis]);
  return &refinement->refined[cell->level][index];
}

enum { EMPTY, FULL, BEYOND };

void tegu_refinement_begin(TeguRefinement *refinement) {
  refinement->found = tegu_allocate((size_t)refinement->tree.field_count + 1, sizeof(int[3]));
  for (int level = 0; level < refinement->tree.depth; level++)
    refinement->refined[level] =
        tegu_allocate(tegu_box_points(&refinement->tree.boxes[level]) + 1, sizeof(bool));
}

void tegu_note_stored(TeguRefinement *refinement, const TeguCell *cell, const double *values,
                      bool leaf) {
  static const double ROUND_OFF = 1e-5;
  if (!leaf && refinement->refined[cell->level])
    *mark_of(refinement, cell) = true;
  for (int field = 0; leaf && refinement->found && field < refinement->tree.field_count; field++) {
    refinement->found[field][EMPTY] |= values[field] == 0;
    refinement->found[field][FULL] |= values[field] == 1;
    refinement->found[field][BEYOND] |= fabs(values[field] - 0.5) > 0.5 + ROUND_OFF;
  }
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

// ---- Fractions that have no rule ----------------------------------------------------------------

// Basilisk's headers give a fraction its rule only on trees, and post-processing gives it none.
static scalar *find_plain_fractions(const TeguRefinement *refinement, const scalar *fields) {
  const int count = refinement->found ? refinement->tree.field_count : 0;
  tegu_ranks_all_reduce(refinement->found, 3 * count, TEGU_HOST_INT, TEGU_MAX);
  scalar *fractions = NULL;
  for (int field = 0; field < count; field++) {
    const int *found = refinement->found[field];
    if (fields[field].i < 0 || !found[EMPTY] || !found[FULL] || found[BEYOND] ||
        rule_of(&tegu_fields[fields[field].i]) != tegu_program.prolongation)
      continue;
    fractions = tegu_list_append(fractions, &fields[field], 1, sizeof *fields);
    if (tegu_rank == 0)
      tegu_notice("restore: '%s' has no .refine and runs from 0 to 1, so it is refined as a volume "
                  "fraction, which keeps its volume",
                  tegu_name_of(fields[field]));
  }
  return fractions;
}

// A cell half as wide sees an interface twice as steep. So the interpolated children are doubled,
// and then shifted within [0, 1] until they hold the parent's volume.
static void sharpen(const TeguCell *cell, const TeguValues *parents, const TeguValues *children) {
  const int count = 1 << tegu_program.dimensions;
  const double mean = tegu_value(parents, cell->at[0], cell->at[1], cell->at[2]);
  const bool is_cut = mean > 0 && mean < 1;
  TeguCell below[8];
  double doubled[8], low = -3, high = 2;
  for (int child = 0; child < count; child++) {
    const int *at = (below[child] = tegu_child_cell(*cell, child, tegu_program.dimensions)).at;
    doubled[child] = 2 * tegu_value(children, at[0], at[1], at[2]);
  }
  for (int halving = 0; is_cut && halving < DBL_MANT_DIG; halving++) {
    double sum = 0;
    for (int child = 0; child < count; child++)
      sum += fmin(fmax(doubled[child] + (low + high) / 2, 0), 1);
    *(sum < mean * count ? &low : &high) = (low + high) / 2;
  }
  for (int child = 0; child < count; child++)
    tegu_set_value(children, below[child].at[0], below[child].at[1], below[child].at[2],
                   is_cut ? fmin(fmax(doubled[child] + high, 0), 1) : mean);
}

// ---- Level by level -----------------------------------------------------------------------------

static void prolong_level(const TeguRefinement *refinement, scalar s, int level, bool is_fraction) {
  const TeguValues parents = tegu_field_values(s, level, TEGU_READ);
  const TeguValues children = tegu_field_values(s, level + 1, TEGU_WRITE);
  TeguBox box = refinement->tree.boxes[level + 1];
  for (int axis = 0; axis < 3; axis++)
    box.low[axis] /= 2, box.high[axis] = (box.high[axis] + 1) / 2;
  for (int i = box.low[0]; i < box.high[0]; i++)
    for (int j = box.low[1]; j < box.high[1]; j++)
      for (int k = box.low[2]; k < box.high[2]; k++) {
        const TeguCell cell = {level, {i, j, k}};
        if (*mark_of(refinement, &cell))
          continue;
        prolong_cell(s, &cell, &parents, &children);
        if (is_fraction)
          sharpen(&cell, &parents, &children);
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
  scalar *ordered = NULL, *fractions = find_plain_fractions(refinement, fields);
  for (int field = 0; field < count; field++)
    ordered = add_in_order(ordered, fields[field], fields, count, 0);
  for (const scalar *s = ordered; s && s->i >= 0; s++)
    tegu_field_changed(*s);
  for (int level = 0; refinement->refined[level]; level++) {
    tegu_boundary_level(ordered, level);
    for (const scalar *s = ordered; s && s->i >= 0; s++)
      (void)tegu_field_values(*s, level, TEGU_READ); // a rule may read any field at a seam
    for (const scalar *s = ordered; s && s->i >= 0; s++)
      prolong_level(refinement, *s, level, tegu_list_has(fractions, s, sizeof *s));
    free(refinement->refined[level]);
  }
  free(ordered);
  free(fractions);
  free(refinement->found);
}
