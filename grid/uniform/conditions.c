// How boundary conditions are applied: one run per row, side and field, then the periodic copies.
#include "grid/uniform/conditions.h"
#include "grid/checks.h"
#include "grid/ranks.h"
#include "grid/uniform/runs.h"
#include "grid/uniform/storage.h"

// A row is one of the two ghost rows, or the values that lie on the side itself.
enum { ON_SIDE, FIRST_ROW, SECOND_ROW, ROW_KINDS };

typedef struct Known {
  TeguCondition condition;
  TeguSite *sites[6][ROW_KINDS];
  const TeguBody *mirrors[6][ROW_KINDS]; // of a default condition on a plain field: never changes
  bool told, warned; // of running on the host, and of a value that is not finite
  struct Known *next;
} Known;

typedef struct {
  TeguCondition condition;
  int field, level, side, row;
} Fill;

static TeguBox side_boxes[TEGU_MAX_LEVELS][6];

static Known *known_condition(TeguCondition condition) {
  static Known *buckets[256];
  Known **bucket = &buckets[((uintptr_t)condition >> 4) % 256];
  for (Known *known = *bucket; known; known = known->next)
    if (known->condition == condition)
      return known;
  Known *known = tegu_allocate(1, sizeof *known);
  known->condition = condition;
  known->next = *bucket;
  return *bucket = known;
}

static TeguRow row_of(const Fill *fill) {
  int axis = fill->side / 2, step = tegu_side_step(fill->side, axis);
  TeguRow row = {.axis = axis, .high = step > 0, .neighbor = step, .store = step > 0};
  if (fill->row != ON_SIDE) {
    row.point = (1 - fill->row) * step;
    row.neighbor = row.store = fill->row * step;
  }
  return row;
}

// This rank's inner cells along the side, carried on over the ghosts of the other sides.
static TeguBox cells_along(const TeguLevel *level, int side) {
  TeguBox box = level->own;
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    bool at_low = box.low[axis] == 0, at_high = box.high[axis] == level->cells[axis];
    if (axis != side / 2) {
      box.low[axis] -= at_low * tegu_program.filled_ghosts;
      box.high[axis] += at_high * tegu_program.filled_ghosts;
    } else if (side % 2)
      box.high[axis] = box.low[axis] + at_low;
    else
      box.low[axis] = box.high[axis] - at_high;
  }
  return box;
}

void tegu_conditions_lay_out(int level) {
  for (int side = 0; side < 2 * tegu_program.dimensions; side++)
    side_boxes[level][side] = cells_along(&tegu_levels[level], side);
}

// Leaves out the far corners where a condition that reads along the side would leave the buffer.
// Returns whether it reads anything but the line of cells across the side.
static bool clip_to_reach(TeguBox *box, const Fill *fill, const TeguBinding *binding) {
  const TeguBox *stored = &tegu_levels[fill->level].layout->stored;
  bool reads_along = false;
  for (int n = 0; n < binding->access_count; n++) {
    const TeguAccess *access = &binding->accesses[n];
    reads_along |= access->anchor != TEGU_FROM_POINT;
    for (int axis = 0; access->anchor == TEGU_FROM_POINT && axis < 3; axis++) {
      if (axis == fill->side / 2 || access->low[axis] == access->high[axis])
        continue;
      reads_along = true;
      if (box->low[axis] + access->low[axis] < stored->low[axis])
        box->low[axis] = stored->low[axis] - access->low[axis];
      if (box->high[axis] + access->high[axis] > stored->high[axis])
        box->high[axis] = stored->high[axis] - access->high[axis];
    }
  }
  return reads_along;
}

static double mirror_sign(TeguCondition condition) {
  return condition == tegu_program.symmetry ? 1 : condition == tegu_program.antisymmetry ? -1 : 0;
}

static double evaluate(const Fill *fill, TeguRow row, const int cell[3], int layer) {
  Point point = tegu_levels[fill->level].first;
  point.i += cell[0], point.j += cell[1], point.k += cell[2], point.l = layer;
  Point neighbor = point;
  *(row.axis == 0 ? &point.i : row.axis == 1 ? &point.j : &point.k) += row.point;
  *(row.axis == 0 ? &neighbor.i : row.axis == 1 ? &neighbor.j : &neighbor.k) += row.neighbor;
  return fill->condition(point, neighbor, (scalar){fill->field}, NULL);
}

static void fill_on_host(const Fill *fill, TeguBox box) {
  TeguBuffer *buffer = tegu_field_buffer((scalar){fill->field}, fill->level);
  void *values = tegu_buffer_host(buffer, TEGU_WRITE);
  const TeguRow row = row_of(fill);
  const int64_t across = buffer->layout->stride[row.axis];
  const double sign = mirror_sign(fill->condition);
  int cell[3];
  for (cell[0] = box.low[0]; cell[0] < box.high[0]; cell[0]++)
    for (cell[1] = box.low[1]; cell[1] < box.high[1]; cell[1]++)
      for (cell[2] = box.low[2]; cell[2] < box.high[2]; cell[2]++)
        for (int layer = 0; layer < buffer->layers; layer++) {
          int64_t inner = tegu_stored_at(buffer->layout, cell, layer);
          double value = sign != 0 ? sign * tegu_load(values, inner + row.point * across)
                                   : evaluate(fill, row, cell, layer);
          if (tegu_program.real_size == sizeof(float))
            ((float *)values)[inner + row.store * across] = (float)value;
          else
            ((double *)values)[inner + row.store * across] = value;
        }
  if (tegu_rank_count > 1)
    tegu_ranks_changed(buffer);
}

static const TeguBinding *bind_fill(const Fill *fill, Known *known) {
  TeguSite **site = &known->sites[fill->side][fill->row];
  if (!*site)
    *site = tegu_condition_site((void (*)(void))fill->condition, row_of(fill));
  return tegu_bind_condition(*site, fill->field, &tegu_levels[fill->level].first);
}

static bool is_local(const Fill *fill) {
  tegu_loop_depth++;
  const TeguBinding *binding = bind_fill(fill, known_condition(fill->condition));
  tegu_loop_depth--;
  bool local = !binding->reason && !binding->may_touch_any;
  for (int n = 0; n < binding->access_count; n++)
    for (int axis = 0; binding->fields[n] == fill->field && axis < 3; axis++)
      local &= binding->accesses[n].low[axis] == binding->accesses[n].high[axis];
  return local;
}

bool tegu_conditions_are_local(scalar s) {
  for (int side = 0; side < 2 * tegu_program.dimensions; side++) {
    TeguCondition condition = tegu_fields[s.i].boundary[side];
    if (condition && condition != tegu_program.periodic && mirror_sign(condition) == 0 &&
        !is_local(&(Fill){condition, s.i, tegu_grid.depth, side, FIRST_ROW}))
      return false;
  }
  return true;
}

// Corners are left out, since their values may mean nothing.
static bool check_row(const Fill *fill, const TeguBinding *binding) {
  const TeguRow row = row_of(fill);
  TeguBox box = tegu_levels[fill->level].own;
  box.low[row.axis] = side_boxes[fill->level][fill->side].low[row.axis] + row.store;
  box.high[row.axis] = side_boxes[fill->level][fill->side].high[row.axis] + row.store;
  return tegu_check_ghosts(binding, fill->field, fill->level, box);
}

static void fill_by_binding(const Fill *fill, Known *known, bool is_mirror) {
  int traps = tegu_traps_suspend(); // the corners hold values that mean nothing
  const TeguBinding *binding = bind_fill(fill, known);
  tegu_require_live_fields(binding);
  TeguRun run = {.box = side_boxes[fill->level][fill->side]};
  bool reads_along = clip_to_reach(&run.box, fill, binding);
  if (binding->body) {
    tegu_queue_binding(binding, fill->level, &run);
    if (is_mirror && binding->body->number_count == 0 && binding->body->slot_count == 1)
      known->mirrors[fill->side][fill->row] = binding->body;
  } else {
    if (tegu_program.device)
      tegu_count_fallback(binding, "boundary condition", &known->told);
    if (reads_along)
      tegu_before_host_run(binding, fill->level);
    fill_on_host(fill, run.box);
  }
  if (tegu_checking && !known->warned && fill->row != SECOND_ROW && fill->level == tegu_grid.depth)
    known->warned = check_row(fill, binding);
  tegu_traps_resume(traps);
}

static void fill_row(const Fill *fill) {
  bool is_mirror = mirror_sign(fill->condition) != 0;
  if (is_mirror && !tegu_program.device) {
    fill_on_host(fill, side_boxes[fill->level][fill->side]);
    return;
  }
  is_mirror &= tegu_fields[fill->field].block == 1 && tegu_rank_count == 1;
  Known *known = known_condition(fill->condition);
  const TeguBody *body = is_mirror ? known->mirrors[fill->side][fill->row] : NULL;
  if (!body) {
    fill_by_binding(fill, known, is_mirror);
    return;
  }
  const TeguLevel *level = &tegu_levels[fill->level];
  TeguBuffer *buffer = level->buffers[fill->field];
  if (!buffer)
    buffer = tegu_storage_make(fill->field, fill->level);
  static const TeguNumber no_numbers[1];
  tegu_enqueue(&(TeguRun){.body = body,
                          .layout = level->layout,
                          .box = side_boxes[fill->level][fill->side],
                          .buffers = &buffer,
                          .numbers = no_numbers});
}

// A vector's conditions are held by its components in the order normal, tangent, second tangent.
static int holder_of_condition(int field, int axis) {
  const scalar *components = tegu_fields[field].tegu_v;
  int component = components[0].i >= 0 ? tegu_component_of(field) : -1;
  if (component < 0)
    return field;
  return components[component - axis + (component < axis ? tegu_program.dimensions : 0)].i;
}

static void fill_side(int field, int level, int side, int row) {
  const TeguField *record = &tegu_fields[field];
  int holder = holder_of_condition(field, side / 2);
  TeguCondition condition = holder < 0 ? NULL : tegu_fields[holder].boundary[side];
  if (!condition || condition == tegu_program.periodic)
    return;
  bool on_side = (record->face && holder == record->tegu_v[0].i) || tegu_is_vertex_field(record);
  if (on_side && (row != FIRST_ROW || tegu_program.period[side / 2]))
    return;
  fill_row(&(Fill){condition, field, level, side, on_side ? ON_SIDE : row});
}

bool tegu_wraps(int field, int axis) {
  // The normal component of a face vector has no condition, so its tangent speaks for it.
  const TeguField *record = &tegu_fields[field];
  int holder = record->face && tegu_program.dimensions > 1 ? record->tegu_v[1].i : field;
  return holder >= 0 && tegu_fields[holder].boundary[2 * axis] == tegu_program.periodic;
}

void tegu_wrap(int field, int level, int axis) {
  TeguBuffer *buffer = tegu_field_buffer((scalar){field}, level);
  if (tegu_rank_count > 1)
    tegu_ranks_wrap(buffer, level, axis);
  else
    tegu_buffer_wrap(buffer, axis);
  tegu_changes++;
}

static void wrap_field(int field, int level) {
  unsigned axes = 0;
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    axes |= (unsigned)tegu_wraps(field, axis) << axis;
  // As in Basilisk, a single periodic cell of a coarse level is its own neighbour on all sides.
  const int *cells = tegu_levels[level].cells;
  if (axes && level < tegu_grid.depth && cells[0] == 1 && cells[1] == 1 && cells[2] == 1)
    axes = (1U << tegu_program.dimensions) - 1;
  for (int axis = 0; axes >> axis; axis++)
    if (axes >> axis & 1)
      tegu_wrap(field, level, axis);
}

static bool has_conditions(scalar s) {
  return tegu_is_live(s.i) && tegu_fields[s.i].block > 0;
}

void tegu_fill(const scalar *list, int level) {
  // Each fill covers all layers, whichever one an enclosing loop has reached.
  int outer_layer = *tegu_program.layer;
  *tegu_program.layer = 0;
  tegu_loop_depth++;
  for (const scalar *s = list; tegu_rank_count > 1 && s->i >= 0; s++)
    if (has_conditions(*s))
      tegu_ranks_before_fill(tegu_field_buffer(*s, level));
  for (int row = FIRST_ROW; row <= tegu_program.filled_ghosts; row++)
    for (int side = 0; side < 2 * tegu_program.dimensions; side++)
      for (const scalar *s = list; s->i >= 0; s++)
        if (has_conditions(*s))
          fill_side(s->i, level, side, row);
  for (const scalar *s = list; s->i >= 0; s++)
    if (has_conditions(*s))
      wrap_field(s->i, level);
  tegu_loop_depth--;
  *tegu_program.layer = outer_layer;
  tegu_changes++;
}
