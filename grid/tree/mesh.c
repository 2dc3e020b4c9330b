// A tree as a mesh: which of its sets a loop visits, and how the loop is handed on.
#include "grid/parts.h"
#include "grid/tree/tree.h"

#include <math.h>

static void start(void) {
  const TeguNativePasses *const passes[] = {&tegu_passes_1d, &tegu_passes_2d, &tegu_passes_3d};
  tegu_native = passes[tegu_program.dimensions - 1];
  tegu_tree_values_start();
  tegu_reserve_fields(TEGU_FIRST_WORD_FIELD, TEGU_WORD_COUNT);
  if (tegu_rank_count > 1)
    tegu_parts_start();
}

static int state_at(Point point) {
  const int cell = tegu_cell_at(point);
  return tegu_cells.words[TEGU_STATE][cell];
}

static bool is_leaf(Point point) {
  return state_at(point) & TEGU_IS_LEAF;
}

static bool stores(Point point) {
  return state_at(point) >> TEGU_PLACE_SHIFT != TEGU_ABSENT;
}

// Values stay with a field's number, and an array knows by itself when it has been written.
static void keep_field(int field) {
  (void)field;
}

static void join_faces(const scalar *components) {
  tegu_settle_tree();
  tegu_program.join_faces(components);
}

static void fill(const scalar *list, int level) {
  tegu_settle_tree();
  const int outer_layer = *tegu_program.layer; // each fill covers all layers
  *tegu_program.layer = 0;
  tegu_program.fill(list, level);
  *tegu_program.layer = outer_layer;
}

// ---- Loops --------------------------------------------------------------------------------------

// On several ranks, any loop may have to wait for an exchange.
static bool shares_launches(void) {
  return tegu_program.device && tegu_rank_count == 1;
}

bool tegu_cascade_next(TeguCascade *cascade) {
  const bool is_first = !cascade->started;
  tegu_settle_tree();
  if (is_first)
    tegu_cancel_repeats(); // one that this is within
  else if (shares_launches() && tegu_end_cascade(cascade->last))
    return tegu_tree.is_in_cascade = false;
  cascade->level += is_first ? 0 : cascade->step;
  cascade->started = true;
  tegu_tree.is_in_cascade = (cascade->last - cascade->level) * cascade->step >= 0;
  if (!tegu_tree.is_in_cascade)
    return false;
  if (shares_launches())
    tegu_begin_cascade(cascade->level);
  return true;
}

void tegu_cancel_repeats(void) {
  if (tegu_program.device)
    tegu_cancel_cascade();
}

void tegu_begin_cycle(void (*solver)(void)) {
  tegu_tree.is_in_cycle = true;
  if (shares_launches())
    tegu_begin_script((uintptr_t)solver);
}

void tegu_end_cycle(void) {
  tegu_tree.is_in_cycle = false;
  if (shares_launches())
    tegu_end_script();
}

static void set_span(TeguPoints *points, int number, int set, int first_level, int last_level) {
  points->spans[number].set = set;
  points->spans[number].first_level = first_level;
  points->spans[number].last_level = last_level;
}

static void choose_levels(TeguPoints *points, TeguLoopKind kind, int level) {
  points->level = level;
  if (kind == TEGU_LOOP_COARSE_LEVEL) {
    set_span(points, 0, TEGU_SET_PARENTS, level, level);
    return;
  }
  set_span(points, 0, TEGU_SET_LEAVES, kind == TEGU_LOOP_LEVEL ? level : -1, level);
  set_span(points, 1, TEGU_SET_PARENTS, level, level);
}

static void check_arguments(const TeguSweep *sweep) {
  const TeguLoop *loop = sweep->loop;
  const int first = sweep->arguments[0];
  if (loop->options & TEGU_ON_LEVEL)
    tegu_fatal_at(loop->file, loop->line, "the option `level =` is for uniform grids");
  if (loop->kind >= TEGU_LOOP_LEVEL && loop->kind <= TEGU_LOOP_LEVEL_OR_LEAF && first < 0)
    tegu_fatal_at(loop->file, loop->line, "this loop is over level %d, but levels start at 0",
                  first);
  if (loop->kind == TEGU_LOOP_BOUNDARY && (first < 0 || first >= *tegu_program.nboundary))
    tegu_fatal_at(loop->file, loop->line,
                  "foreach_boundary() takes a side, such as left, and %d is none", first);
}

static void choose_points(TeguSweep *sweep) {
  check_arguments(sweep);
  const TeguLoopKind kind = sweep->loop->kind;
  const int *arguments = sweep->arguments, last = TEGU_TREE_LEVELS - 1;
  tegu_settle_tree();
  TeguPoints *points = &sweep->points;
  points->kind = TEGU_LIST_OF_CELLS;
  points->level = tegu_grid.depth;
  set_span(points, 1, kind == TEGU_LOOP_FACES || kind == TEGU_LOOP_VERTICES ? TEGU_SET_OUTER : -1,
           0, last);
  if (kind == TEGU_LOOP_SET)
    set_span(points, 0, arguments[0], arguments[1], arguments[2]);
  else if (kind >= TEGU_LOOP_LEVEL && kind <= TEGU_LOOP_LEVEL_OR_LEAF)
    choose_levels(points, kind, arguments[0]);
  else
    set_span(points, 0, kind == TEGU_LOOP_POINT ? TEGU_SET_CHOSEN : TEGU_SET_LEAVES, 0, last);
  if (kind < TEGU_LOOP_LEVEL || kind > TEGU_LOOP_SET)
    tegu_cancel_repeats();
  sweep->point = tegu_point_from_indices((int[3]){0}, 0);
}

static void choose_leaf(coord position) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_READ);
  tegu_position_in_roots(position, tree.numbers);
  tree.first_place = tegu_chosen_place();
  tegu_pass_over(TEGU_PASS_find_leaf, &tree, 0, 1);
}

static void queue(const TeguSweep *sweep, const TeguBinding *binding, const TeguResult *results) {
  const TeguBody *body = binding->body;
  if (sweep->loop->kind == TEGU_LOOP_POINT)
    choose_leaf(sweep->box[0]);
  TeguArray *arrays[body->slot_count + 1];
  for (int n = 0; n < body->slot_count; n++)
    arrays[n] = tegu_field_array(binding->fields[n]);
  TeguCellRun run = {.body = body,
                     .in_place = sweep->loop->kind == TEGU_LOOP_SET,
                     .arrays = arrays,
                     .numbers = binding->numbers,
                     .results = results};
  for (int n = 0; n < 2; n++)
    run.spans[n] =
        (TeguSpan){(int16_t)sweep->points.spans[n].set, (uint16_t)tegu_tree.zones,
                   sweep->points.spans[n].first_level, sweep->points.spans[n].last_level};
  for (int part = 0; sweep->loop->kind == TEGU_LOOP_FACES && part < body->part_count; part++)
    run.guards[part] = (unsigned)TEGU_HAS_FACE << binding->part_axes[part];
  tegu_enqueue_cells(&run);
}

static void before_host_run(TeguSweep *sweep, const TeguBinding *binding, bool fetch) {
  tegu_cancel_repeats();
  tegu_list_in_order(sweep);
  for (int n = 0; fetch && sweep->points.count > 0 && n < binding->access_count; n++) {
    const int field = binding->fields[n];
    void *values = tegu_array_host(tegu_field_array(field),
                                   binding->accesses[n].written ? TEGU_WRITE : TEGU_READ);
    if (field >= TEGU_FIRST_WORD_FIELD)
      tegu_cells.words[field - TEGU_FIRST_WORD_FIELD] = values;
  }
}

static void after_host_run(const TeguBinding *binding) {
  (void)binding;
}

static void check_leaf(const TeguBinding *binding, int field, Point leaf) {
  for (int layer = 0; layer < tegu_fields[field].block; layer++) {
    const double value = tegu_tree_read((scalar){field + layer}, leaf);
    if (isfinite(value))
      continue;
    const int index[3] = {leaf.i, leaf.j, leaf.k};
    double at[3] = {0};
    for (int axis = 0; axis < tegu_program.dimensions && axis < 3; axis++)
      at[axis] = *tegu_program.origin[axis] + (index[axis] - tegu_first_index(axis) +
                                               (1 + tegu_fields[field].tegu_d[axis]) / 2.) *
                                                  *tegu_program.size / leaf.n.x;
    tegu_fatal_at(binding->file, binding->line,
                  "this loop left %s in '%s' at a leaf of level %d, where x = %g, y = %g, z = %g, "
                  "at step %d, t = %g",
                  isnan(value) ? "NaN" : "an infinity", tegu_fields[field + layer].name, leaf.level,
                  at[0], at[1], at[2], *tegu_program.iter, *tegu_program.t);
  }
}

static void check_written(const TeguBinding *binding) {
  for (int n = 0; n < binding->access_count; n++)
    if (binding->accesses[n].written && binding->fields[n] < TEGU_FIRST_WORD_FIELD)
      for (TeguWalk walk = {0}; tegu_tree_walk(&walk); walk.descend = !is_leaf(walk.point))
        if (!walk.rising && is_leaf(walk.point) &&
            state_at(walk.point) >> TEGU_PLACE_SHIFT == TEGU_INSIDE && tegu_is_own(walk.point))
          check_leaf(binding, binding->fields[n], walk.point);
}

const TeguMesh tegu_tree_mesh = {.is_tree = true,
                                 .start = start,
                                 .make = tegu_tree_make,
                                 .release = tegu_tree_release,
                                 .locate = tegu_tree_locate,
                                 .walk = tegu_tree_walk,
                                 .is_leaf = is_leaf,
                                 .add_field = tegu_tree_add_field,
                                 .discard_field = keep_field,
                                 .set_field = tegu_tree_set_field,
                                 .set_constant = tegu_tree_set_constant,
                                 .field_changed = keep_field,
                                 .stores = stores,
                                 .read = tegu_tree_read,
                                 .select = tegu_tree_select,
                                 .address = tegu_tree_address,
                                 .join_faces = join_faces,
                                 .fill = fill,
                                 .choose_points = choose_points,
                                 .queue = queue,
                                 .before_host_run = before_host_run,
                                 .after_host_run = after_host_run,
                                 .open_to_items = tegu_open_tree_to_items,
                                 .check_written = check_written};
