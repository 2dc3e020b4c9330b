#include "grid/io/adaptive.h"

#include "grid/io/domain.h"
#include "grid/io/leaves.h"
#include "grid/ranks.h"
#include "grid/staleness.h"
#include "grid/trees.h"
#include "grid/values.h"

#include <stdlib.h>

// ---- Writing ------------------------------------------------------------------------------------

// A rank's own cells follow each other in the file, and ranks do so too.
typedef struct {
  int32_t *sizes; // for each own cell, parents first: the own cells of its subtree
  int32_t count;
} Subtrees;

// What a rank has of the subtree of a cell that an earlier rank owns.
typedef struct {
  TeguCell cell;
  int32_t count;
} Tail;

// `tails` has room for one on each level.
static Subtrees count_subtrees(Tail *tails, size_t *tail_count) {
  int32_t *sizes = NULL, count = 0, room = 0, first_of[TEGU_TREE_LEVELS] = {0};
  for (TeguWalk walk = {0}; tegu_walk_to_own(&walk);) {
    if (count == room)
      sizes = tegu_reallocate(sizes, (size_t)(room = 2 * room + 1024), sizeof *sizes);
    const bool is_own = tegu_is_own(walk.point);
    int32_t *first = &first_of[walk.point.level];
    if (!walk.rising)
      *first = count, count += is_own;
    if (is_own)
      sizes[*first] = count - *first;
    else if (count > *first)
      tails[(*tail_count)++] = (Tail){tegu_cell_of_point(walk.point), count - *first};
  }
  return (Subtrees){sizes, count};
}

static int64_t on_later_ranks(TeguCell cell, const Tail *tails, size_t count) {
  int64_t cells = 0;
  for (const Tail *tail = tails; tail < tails + count; tail++)
    cells += memcmp(&tail->cell, &cell, sizeof cell) == 0 ? tail->count : 0;
  return cells;
}

void tegu_put_tree(TeguWriter *writer, const scalar *fields, int count, uint32_t first_flags) {
  Tail own_tails[TEGU_TREE_LEVELS];
  size_t tail_count = 0;
  const Subtrees own = count_subtrees(own_tails, &tail_count);
  Tail *tails = tegu_gather_from_all(own_tails, sizeof *tails, &tail_count);
  const TeguSums bytes = tegu_add_up(own.count * tegu_record_bytes(count + 1));
  tegu_skip(writer, bytes.before);
  int32_t at = 0;
  for (TeguWalk walk = {0}; !writer->file->error[0] && tegu_walk_to_own(&walk);) {
    if (walk.rising || !tegu_is_own(walk.point))
      continue;
    const bool is_first = at == 0 && bytes.before == 0;
    const uint32_t flags = (walk.descend ? 0 : TEGU_LEAF) | (is_first ? first_flags : 0);
    int64_t size = own.sizes[at];
    if (at++ + size == own.count)
      size += on_later_ranks(tegu_cell_of_point(walk.point), tails, tail_count);
    tegu_put(writer, &flags, sizeof flags);
    tegu_put(writer, &(double){(double)size}, sizeof(double));
    for (int field = 0; field < count; field++)
      tegu_put(writer, &(double){tegu_mesh->read(fields[field], walk.point)}, sizeof(double));
  }
  tegu_skip(writer, bytes.after);
  free(own.sizes);
  free(tails);
}

// ---- Reading ------------------------------------------------------------------------------------

typedef struct {
  int root_level; // the level of the tree that the snapshot's roots are on
  const scalar *fields;
  int field_count;
  int last_level; // of the snapshot, that is read
} Loading;

static TeguCell in_tree(const Loading *loading, TeguCell cell) {
  cell.level += loading->root_level;
  return cell;
}

static bool is_wanted(const TeguCell *cell, void *data) {
  const Loading *loading = data;
  return cell->level <= loading->last_level &&
         (tegu_rank_count == 1 || tegu_leads_to_own(tegu_point_of_cell(in_tree(loading, *cell))));
}

// As in Basilisk, the boxes of a cube that was split over 2^d, 4^d or more ranks go under one root,
// so that a level means what it does in a run without ranks.
static int choose_root_level(const TeguSnapshot *snapshot) {
  const int side = snapshot->roots[0], level = __builtin_ctz((unsigned)side);
  for (int axis = 0; axis < snapshot->dimensions; axis++)
    if (snapshot->roots[axis] != 1 << level || tegu_program.roots[axis] != 1)
      return 0;
  return level;
}

// Parents come first, and a first child is the sign that its parent is no leaf.
static bool make_cell(const TeguCell *cell, void *data) {
  const Loading *loading = data;
  if (cell->level == 0 || (cell->at[0] | cell->at[1] | cell->at[2]) & 1)
    return true;
  const Point parent = tegu_point_of_cell((TeguCell){
      loading->root_level + cell->level - 1, {cell->at[0] / 2, cell->at[1] / 2, cell->at[2] / 2}});
  if (tegu_mesh->is_leaf(parent))
    tegu_split_cell(parent, NULL, 0);
  return true;
}

static void mark_parent(const TeguCell *cell, const double *values, bool leaf, void *data) {
  (void)values;
  const Loading *loading = data;
  if (leaf || cell->level < loading->last_level)
    return;
  const Point point = tegu_point_of_cell(in_tree(loading, *cell));
  if (tegu_is_own(point) && tegu_mesh->is_leaf(point))
    *tegu_word_address(point, TEGU_MARK) = TEGU_TOO_COARSE;
}

// Ranks grow a tree level by level, and share it out anew as it grows.
static bool split_cells(TeguSnapshot *snapshot, Loading *loading) {
  if (tegu_rank_count == 1)
    return tegu_snapshot_visit(snapshot, &(TeguCellVisitor){make_cell, NULL, loading});
  for (int level = snapshot->shallowest; level < snapshot->depth; level++) {
    loading->last_level = level;
    if (!tegu_snapshot_visit(snapshot, &(TeguCellVisitor){is_wanted, mark_parent, loading}))
      return false;
    tegu_split_marked();
  }
  return true;
}

bool tegu_grow_tree(TeguSnapshot *snapshot) {
  Loading loading = {.root_level = choose_root_level(snapshot)};
  for (int axis = 0; axis < snapshot->dimensions; axis++)
    tegu_program.roots[axis] = snapshot->roots[axis] >> loading.root_level;
  tegu_free_grid();
  tegu_init_grid(snapshot->roots[0] << snapshot->shallowest);
  const bool good = snapshot->uniform || split_cells(snapshot, &loading);
  tegu_settle_tree();
  return good;
}

// A leaf of the snapshot has children if its neighbours would else be two levels finer: where it
// was masked, or across a periodic side that the snapshot's program lacked.
static void store(const Loading *loading, TeguCell cell, const double *values, bool leaf) {
  const Point point = tegu_point_of_cell(cell);
  if (!tegu_leads_to_own(point))
    return;
  const int count = tegu_is_own(point) ? loading->field_count : 0;
  for (int field = 0; field < count; field++)
    if (loading->fields[field].i >= 0)
      tegu_set_real(tegu_mesh->address(loading->fields[field], point), 0, values[field]);
  const int children = leaf && !tegu_mesh->is_leaf(point) ? 1 << tegu_program.dimensions : 0;
  for (int child = 0; child < children; child++)
    store(loading, tegu_child_cell(cell, child, tegu_program.dimensions), values, true);
}

static void take_cell(const TeguCell *cell, const double *values, bool leaf, void *data) {
  store(data, in_tree(data, *cell), values, leaf);
}

bool tegu_load_tree(TeguSnapshot *snapshot, const scalar *fields) {
  Loading loading = {__builtin_ctz((unsigned)(snapshot->roots[0] / tegu_program.roots[0])), fields,
                     snapshot->field_count, snapshot->depth};
  const bool good =
      tegu_snapshot_visit(snapshot, &(TeguCellVisitor){is_wanted, take_cell, &loading});
  for (int field = 0; field < snapshot->field_count; field++)
    if (fields[field].i >= 0)
      tegu_field_changed(fields[field]);
  return good;
}
