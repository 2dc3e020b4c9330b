// A tree that is cut, as a mesh: the tree's own functions, with exchanges around them, and with
// loops kept to their zones.
#include "grid/parts/parts.h"

#include <stdlib.h>

// The cells of a loop on the host. Those of the commonest loops are kept while the mesh lasts.
typedef struct {
  int32_t *cells;
  int count;
  unsigned epoch, zones;
} List;

static List kept[TEGU_LOOP_VERTICES + 1];
static List *running; // one for each loop that is under way, outermost first
static int running_count;

static bool make(int n) {
  tegu_cut_uniform_tree(tegu_depth_for(n));
  tegu_use_cuts();
  tegu_tree_is_new = true;
  tegu_tree_mesh.make(n);
  tegu_tree_is_new = false;
  tegu_survey_parts();
  return true;
}

// ---- Values -------------------------------------------------------------------------------------

static void spoil(int field) {
  tegu_set_all_fresh(field, false);
}

static void add_field(int field) {
  tegu_tree_mesh.add_field(field);
  spoil(field);
}

// Ranks may give different values.
static void set_field(int field, double value) {
  tegu_tree_mesh.set_field(field, value);
  tegu_set_all_fresh(field - tegu_layer_of((scalar){field}), value == 0);
}

static void *address(scalar s, Point point) {
  if (!tegu_host_loop)
    tegu_ranks_wrote_alone = true;
  return tegu_tree_mesh.address(s, point);
}

// On a CPU grid, a program that has a Point can write to its cell unseen.
static void suspect_writes(void) {
  if (!tegu_program.device && !tegu_host_loop)
    tegu_ranks_wrote_alone = true;
}

static Point locate(double x, double y, double z) {
  suspect_writes();
  return tegu_tree_mesh.locate(x, y, z);
}

static bool walk(TeguWalk *state) {
  suspect_writes();
  tegu_check_descent(state);
  return tegu_tree_mesh.walk(state);
}

static void join_faces(const scalar *components) {
  const scalar *outer = tegu_set_companions(components);
  tegu_tree_mesh.join_faces(components);
  tegu_set_companions(outer);
}

static void fill(const scalar *list, int level) {
  const scalar *outer = tegu_set_companions(list);
  tegu_tree_mesh.fill(list, level);
  tegu_set_companions(outer);
}

// ---- Loops --------------------------------------------------------------------------------------

static void queue(const TeguSweep *sweep, const TeguBinding *binding, const TeguResult *results) {
  const bool exchanges = !sweep->has_copies && tegu_start_inputs(sweep, binding);
  unsigned zones = tegu_choose_zones(sweep, binding);
  if (exchanges && tegu_interior_is_independent(sweep, binding)) {
    tegu_tree.zones = 1U << TEGU_INTERIOR;
    tegu_tree_mesh.queue(sweep, binding, results);
    zones &= ~tegu_tree.zones;
  }
  if (exchanges)
    tegu_finish_exchange();
  tegu_tree.zones = zones;
  tegu_tree_mesh.queue(sweep, binding, results);
}

static List cells_in_zones(const TeguPoints *points, unsigned zones) {
  List list = {tegu_reallocate(NULL, (size_t)points->count + 1, sizeof(int32_t)), 0,
               tegu_cells.epoch, zones};
  const int *notes = tegu_cells.words[TEGU_NOTE];
  for (int n = 0; n < points->count; n++) {
    list.cells[list.count] = points->list[n];
    list.count += zones >> (notes[points->list[n] & TEGU_CELL_BITS] >> TEGU_ZONE_SHIFT) & 1;
  }
  return list;
}

static void before_host_run(TeguSweep *sweep, const TeguBinding *binding, bool fetch) {
  if (!sweep->has_copies && tegu_start_inputs(sweep, binding))
    tegu_finish_exchange();
  const unsigned zones = tegu_choose_zones(sweep, binding);
  tegu_tree_mesh.before_host_run(sweep, binding, fetch);
  running = tegu_reallocate(running, (size_t)running_count + 1, sizeof *running);
  List *list = &running[running_count++];
  *list = (List){0};
  if (sweep->loop->kind <= TEGU_LOOP_VERTICES && running_count == 1)
    list = &kept[sweep->loop->kind];
  if (!list->cells || list->epoch != tegu_cells.epoch || list->zones != zones) {
    free(list->cells);
    *list = cells_in_zones(&sweep->points, zones);
  }
  sweep->points.list = list->cells;
  sweep->points.count = list->count;
}

static void after_host_run(const TeguBinding *binding) {
  free(running[--running_count].cells);
  tegu_tree_mesh.after_host_run(binding);
}

static const struct TeguCellFinder *open_to_items(const TeguBinding *binding,
                                                  struct TeguItemSlot *slots) {
  for (int n = 0; n < binding->access_count; n++)
    for (int level = 0; binding->fields[n] < TEGU_FIRST_WORD_FIELD && level <= tegu_grid.depth;
         level++)
      tegu_want_copies(binding->fields[n], level, TEGU_COPIED_DEPTH);
  if (tegu_start_wanted())
    tegu_finish_exchange();
  return tegu_tree_mesh.open_to_items(binding, slots);
}

void tegu_parts_start(void) {
  static TeguMesh mesh;
  mesh = tegu_tree_mesh;
  mesh.make = make;
  mesh.locate = locate;
  mesh.walk = walk;
  mesh.add_field = add_field;
  mesh.set_field = set_field;
  mesh.field_changed = spoil;
  mesh.address = address;
  mesh.join_faces = join_faces;
  mesh.fill = fill;
  mesh.queue = queue;
  mesh.before_host_run = before_host_run;
  mesh.after_host_run = after_host_run;
  mesh.open_to_items = open_to_items;
  tegu_mesh = &mesh;
}
