// When boundary conditions are applied: which fields are stale, and which of those a loop needs.
#include "grid/staleness.h"
#include "grid/parts.h"

#include <string.h>

// A field also goes stale when one in its `depends` list is written. Programs assign that list
// freely, so writes are dated and the list is looked at only when the field is.
static uint64_t now;
static uint64_t written_at[TEGU_MAX_FIELDS], examined_at[TEGU_MAX_FIELDS];

// Older headers assign true or false to `dirty`. It is kept at 0 or at a value that they never
// assign, so that their assignments can be told from ours.
enum { STILL_DIRTY = 3 };
static int dirty_as_left[TEGU_MAX_FIELDS];

// The fields of the next fill.
static scalar wanted[TEGU_MAX_FIELDS];
static bool is_wanted[TEGU_MAX_FIELDS];
static int wanted_count;
// The face components to be joined before it.
static scalar unjoined[TEGU_MAX_FIELDS];
static int unjoined_count;

static void set_freshness(int field, int bits) {
  tegu_fields[field].stencil.bc = bits;
  tegu_fields[field].dirty = dirty_as_left[field] = bits & TEGU_FRESH_GHOSTS ? 0 : STILL_DIRTY;
}

void tegu_staleness_reset(int field) {
  set_freshness(field, 0);
}

static void mark_stale(int field) {
  set_freshness(field, 0);
  written_at[field] = ++now;
}

static int freshness(int field) {
  const TeguField *record = &tegu_fields[field];
  if (record->dirty != dirty_as_left[field])
    set_freshness(field, record->dirty ? 0 : TEGU_FRESH_GHOSTS | TEGU_FRESH_FACES);
  if (record->depends) {
    for (const scalar *other = record->depends; other->i >= 0; other++)
      if (!tegu_is_constant(*other) && written_at[other->i] > examined_at[field])
        set_freshness(field, 0);
    examined_at[field] = now;
  }
  return record->stencil.bc;
}

static bool lacks_ghosts(int field) {
  return tegu_is_live(field) && !(freshness(field) & TEGU_FRESH_GHOSTS);
}

static bool is_stale(int field) {
  if (lacks_ghosts(field))
    return true;
  for (const scalar *other = tegu_fields[field].depends; other && other->i >= 0; other++)
    if (lacks_ghosts(other->i))
      return true;
  return false;
}

void tegu_field_changed(scalar s) {
  int field = s.i - tegu_layer_of(s);
  mark_stale(field);
  tegu_mesh->field_changed(field);
}

bool tegu_needs_restriction(scalar s) {
  return tegu_is_live(s.i) && tegu_fields[s.i].block > 0 && !(freshness(s.i) & TEGU_FRESH_LEVELS);
}

int tegu_freshness(scalar s) {
  return freshness(s.i - tegu_layer_of(s));
}

void tegu_set_freshness(scalar s, int bits) {
  const int field = s.i - tegu_layer_of(s);
  examined_at[field] = now;
  set_freshness(field, bits);
}

uint64_t tegu_write_clock(void) {
  return now;
}

bool tegu_written_since(scalar s, uint64_t time) {
  return written_at[s.i - tegu_layer_of(s)] > time;
}

// ---- Refreshing ---------------------------------------------------------------------------------

static void want_with_dependencies(int field) {
  if (is_wanted[field] || tegu_fields[field].block < 0)
    return;
  is_wanted[field] = true;
  for (const scalar *other = tegu_fields[field].depends; other && other->i >= 0; other++)
    if (lacks_ghosts(other->i))
      want_with_dependencies(other->i);
  wanted[wanted_count++].i = field;
}

static void want_joined(int field) {
  if (freshness(field) & TEGU_FRESH_FACES)
    return;
  set_freshness(field, freshness(field) | TEGU_FRESH_FACES);
  unjoined[unjoined_count++].i = field;
}

// Conditions may read the metric. A uniform grid's fill joins the faces as it goes. On a tree, a
// scalar that stands for one face component has no conditions and no prolongation.
static void want(int field) {
  if (tegu_mesh->is_tree && tegu_fields[field].face && tegu_fields[field].block > 0)
    want_joined(field);
  if (lacks_ghosts(tegu_program.cm->i))
    want_with_dependencies(tegu_program.cm->i);
  if (!tegu_mesh->is_tree || tegu_fields[field].face != 2)
    want_with_dependencies(field);
}

static void join_wanted(void) {
  if (unjoined_count == 0)
    return;
  scalar list[unjoined_count + 1];
  memcpy(list, unjoined, (size_t)unjoined_count * sizeof *list);
  list[unjoined_count].i = -1;
  unjoined_count = 0;
  tegu_mesh->join_faces(list);
}

static void fill_wanted(void) {
  join_wanted();
  if (wanted_count == 0)
    return;
  scalar list[wanted_count + 1]; // a condition may call a function that holds a loop
  list[wanted_count].i = -1;
  for (int n = 0; n < wanted_count; n++) {
    int field = list[n].i = wanted[n].i;
    is_wanted[field] = false;
    set_freshness(field, freshness(field) | TEGU_FRESH_GHOSTS | TEGU_FRESH_FACES);
  }
  wanted_count = 0;
  tegu_mesh->fill(list, tegu_grid.depth);
}

static void want_stale(const scalar *list) {
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (tegu_is_live(s->i) && is_stale(s->i))
      want(s->i);
}

static void require_grid(const char *function) {
  if (!*tegu_program.grid)
    tegu_fatal("%s() needs a grid: call init_grid() or run() first", function);
}

void tegu_boundary(const scalar *list) {
  require_grid("boundary");
  if (tegu_tree_is_cut())
    tegu_parts_agree();
  want_stale(list);
  fill_wanted();
  if (tegu_tree_is_cut())
    tegu_parts_share(list, tegu_grid.depth);
}

void tegu_boundary_level(const scalar *list, int level) {
  require_grid("boundary_level");
  if (level > tegu_grid.depth)
    tegu_fatal("boundary_level() is given level %d, but the grid has levels 0 to %d", level,
               tegu_grid.depth);
  if (!list)
    return;
  level = level < 0 ? tegu_grid.depth : level;
  if (tegu_tree_is_cut())
    tegu_parts_agree();
  tegu_mesh->fill(list, level);
  if (tegu_tree_is_cut())
    tegu_parts_share(list, level);
}

static bool reaches_sideways(const TeguAccess *access, int normal) {
  for (int axis = 0; axis < 3; axis++)
    if (axis != normal && (access->low[axis] || access->high[axis]))
      return true;
  return false;
}

// A stale face component that is read along its normal alone needs only the faces on the boundary.
static void refresh_normal_faces(int field, int normal) {
  const TeguField *record = &tegu_fields[field];
  const TeguField *first = record->tegu_v[0].i >= 0 ? &tegu_fields[record->tegu_v[0].i] : record;
  if (!tegu_program.period[normal] &&
      (first->boundary[2 * normal] || first->boundary[2 * normal + 1]))
    want(field);
  else
    want_joined(field);
}

// Within a loop over layers, a layered field is looked after in the first pass only.
static bool is_looked_after(int field) {
  return field >= 0 && (*tegu_program.layer == 0 || tegu_fields[field].block == 1);
}

static bool is_written(const TeguBinding *binding, int field) {
  for (int n = 0; n < binding->access_count; n++)
    if (binding->fields[n] == field && binding->accesses[n].written)
      return true;
  return false;
}

void tegu_refresh_for(const TeguBinding *binding) {
  if (tegu_tree_is_cut())
    tegu_parts_before_refresh(binding);
  for (int n = 0; n < binding->access_count; n++) {
    const TeguAccess *access = &binding->accesses[n];
    int field = binding->fields[n];
    if (!access->read || !is_looked_after(field))
      continue;
    int normal = tegu_fields[field].face ? tegu_component_of(field) : -1;
    if (reaches_sideways(access, normal)) {
      if (is_stale(field))
        want(field);
    } else if (normal >= 0 && is_stale(field) && !is_written(binding, field))
      refresh_normal_faces(field, normal);
  }
  if (binding->may_touch_any)
    want_stale(tegu_first_layers());
  fill_wanted();
}

// ---- Writing ------------------------------------------------------------------------------------

static void make_face_component(int field, unsigned faces) {
  TeguField *record = &tegu_fields[field];
  if (record->tegu_v[0].i >= 0) {
    scalar components[3] = {record->tegu_v[0], record->tegu_v[1], record->tegu_v[2]};
    tegu_set_kind(components, TEGU_FACE_VECTOR, NULL);
    return;
  }
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    if (faces == 1U << axis) {
      record->face = 2;
      record->tegu_v[axis].i = field;
      record->boundary[2 * axis] = record->boundary[2 * axis + 1] = NULL;
    }
}

// A field takes its kind from the loop that writes it.
static void adopt_kind(int field, const TeguLoop *loop) {
  const TeguField *record = &tegu_fields[field];
  if (record->face)
    return;
  if (loop->kind == TEGU_LOOP_FACES)
    make_face_component(field, loop->faces);
  else if (loop->kind == TEGU_LOOP_VERTICES && !tegu_is_vertex_field(record))
    tegu_set_kind(&field, TEGU_VERTEX_SCALAR, NULL);
}

void tegu_mark_written(const TeguBinding *binding, const TeguLoop *loop) {
  for (int n = 0; n < binding->access_count; n++) {
    int field = binding->fields[n];
    if (binding->accesses[n].written && is_looked_after(field)) {
      adopt_kind(field, loop);
      mark_stale(field);
    }
  }
  if (binding->may_touch_any)
    for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
      tegu_field_changed(*s);
}
