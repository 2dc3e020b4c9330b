// Reading fields at many positions: one kernel over the positions fills a record for each, and the
// host then does as it would with whole fields.
#include "grid/loops/probes.h"

#include "base/map.h"
#include "base/text.h"
#include "gpu/items.h"
#include "gpu/profile.h"
#include "grid/checks.h"
#include "grid/events.h"
#include "grid/loops/records.h"
#include "grid/ranks.h"
#include "grid/staleness.h"
#include "grid/tables.h"
#include "grid/trees.h"

#include <stdlib.h>

// The records of the positions that the host is going through, if it has any.
static struct {
  const TeguBinding *binding;
  char *records;
  size_t record_bytes;
} gathered;

// ---- The kernel ---------------------------------------------------------------------------------

// Uniform 0 has each point's position, or on a uniform grid its key. Uniform 1 has the records.
static const char find_leaf[] =
    "const double *const at = (const double *)u0 + 3ll * point_i;\n"
    "const int leaf = mesh_leaf(at[0], at[1], at[2]), level = mesh_index(leaf, 3);\n"
    "for (int axis = 0; axis < 3; axis++)\n"
    "  key[axis] = axis < TG_DIMENSION ? mesh_index(leaf, axis) : 0;\n"
    "key[3] = leaf ? 4 * level : -1;\n";
static const char copy_key[] = "for (int n = 0; n < 4; n++)\n"
                               "  key[n] = ((const int *)u0)[4ll * point_i + n];\n";

static void add_stencil(TeguText *text, const TeguBinding *binding, int n, int slot) {
  const TeguAccess *access = &binding->accesses[n];
  tegu_text_add(text, "for (int layer = 0; layer < %d; layer++)\n",
                tegu_recorded_layers(binding, n));
  for (int axis = 0; axis < 3; axis++)
    tegu_text_add(text, "for (int %c = key[%d] + %d; %c <= key[%d] + %d; %c++)\n", 'i' + axis, axis,
                  tegu_recorded_low(access, axis), 'i' + axis, axis,
                  tegu_recorded_high(access, axis), 'i' + axis);
  tegu_text_add(text, "  *%svalue++ = read%d(%s, layer);\n",
                binding->fields[n] >= TEGU_FIRST_WORD_FIELD ? "(int *)" : "", slot,
                tegu_mesh->is_tree ? "mesh_cell(leaf, level, i, j, k), 0, 0" : "i, j, k");
}

static TeguBody *new_body(const char *text, int slot_count) {
  static const TeguUniform addresses[] = {{TEGU_LONG, 0}, {TEGU_LONG, 0}};
  TeguSlot *slots = tegu_allocate((size_t)slot_count + 1, sizeof *slots);
  for (int n = 0; n < slot_count; n++)
    slots[n] = (TeguSlot){TEGU_FROM_ORIGIN, .layered = true, .reads_dynamic = true, .read_in = 1};
  TeguBody *body = tegu_allocate(1, sizeof *body);
  *body = (TeguBody){.file = "values around positions",
                     .parts = {{.text = text}},
                     .part_count = 1,
                     .slots = slots,
                     .slot_count = slot_count,
                     .uniforms = addresses,
                     .uniform_count = 2,
                     .number_count = 2,
                     .shares_memory = true};
  return body;
}

// Loops with the same stencils share it.
static const TeguBody *body_for(const TeguBinding *binding) {
  static TeguMap bodies;
  TeguText text = {0};
  tegu_text_add(&text,
                "int *const key = (int *)(u1 + %zull * point_i);\n%s"
                "real *value = (real *)(key + 4);\nif (key[3] < 0) break;\n",
                tegu_record_bytes(binding), tegu_mesh->is_tree ? find_leaf : copy_key);
  int slot_count = 0;
  for (int n = 0; n < binding->access_count; n++)
    if (tegu_recorded_layers(binding, n))
      add_stencil(&text, binding, n, slot_count++);
  void **place = tegu_map_place(&bodies, text.chars, text.length);
  if (*place)
    free(text.chars);
  else
    *place = new_body(text.chars, slot_count);
  return *place;
}

// The host finds the cells of a uniform grid, as locate() does.
static TeguTable upload_places(const coord *places, int count) {
  if (tegu_mesh->is_tree)
    return tegu_table_new((size_t)count, sizeof *places, places);
  TeguPointKey *keys = tegu_allocate((size_t)count + 1, sizeof *keys);
  for (int n = 0; n < count; n++) {
    const Point cell = tegu_locate(places[n].x, places[n].y, places[n].z);
    keys[n] = (TeguPointKey){
        {cell.i - tegu_first_index(0), cell.j - tegu_first_index(1), cell.k - tegu_first_index(2)},
        cell.level < 0 ? -1 : 0};
  }
  const TeguTable table = tegu_table_new((size_t)count, sizeof *keys, keys);
  free(keys);
  return table;
}

static bool is_worth_gathering(const TeguBinding *binding, double count) {
  return tegu_program.device && !tegu_fields_move_whole() && count < INT32_MAX &&
         !tegu_records_are_dense(binding, (int64_t)count, tegu_grid.tn);
}

static void gather(const TeguBinding *binding, const coord *places, int count) {
  TeguItemSlot slots[binding->access_count + 1];
  const TeguCellFinder *finder = tegu_mesh->open_to_items(binding, slots);
  for (int n = 0, kept = 0; n < binding->access_count; n++)
    if (tegu_recorded_layers(binding, n))
      slots[kept++] = slots[n];
  const size_t bytes = gathered.record_bytes = tegu_record_bytes(binding);
  const TeguTable inputs = upload_places(places, count);
  const TeguTable records = tegu_table_new((size_t)count, bytes, NULL);
  const TeguNumber addresses[] = {{(int64_t)(uintptr_t)inputs.entries},
                                  {(int64_t)(uintptr_t)records.entries}};
  tegu_launch_items(&(TeguItemRun){body_for(binding), tegu_program.dimensions, count, slots, finder,
                                   addresses, NULL});
  gathered.binding = binding;
  gathered.records = tegu_allocate((size_t)count + 1, bytes);
  tegu_table_read(records, (size_t)count, bytes, gathered.records);
  tegu_table_free(records);
  tegu_table_free(inputs);
}

static Point go_to(int64_t number, coord place) {
  if (!gathered.records)
    return tegu_locate(place.x, place.y, place.z);
  char *record = gathered.records + (size_t)number * gathered.record_bytes;
  return tegu_go_to_record(gathered.binding, (TeguPointKey *)record);
}

static void forget_records(void) {
  if (!gathered.records)
    return;
  tegu_go_to_record(NULL, NULL);
  free(gathered.records);
  gathered.records = NULL;
}

// ---- foreach_region() ---------------------------------------------------------------------------

static double sample_position(double low, double high, double count, int64_t *rest) {
  count = count < 1 ? 1 : count;
  int64_t index = *rest % (int64_t)count;
  *rest /= (int64_t)count;
  return low + (high - low) / count * ((double)index + 0.5);
}

// False past the last sample.
static bool find_sample(const TeguSweep *sweep, int64_t number, coord *at) {
  const coord *box = sweep->box;
  at->z = sample_position(box[0].z, box[1].z, sweep->counts.z, &number);
  at->y = sample_position(box[0].y, box[1].y, sweep->counts.y, &number);
  at->x = sample_position(box[0].x, box[1].x, sweep->counts.x, &number);
  return number == 0;
}

static double samples_along(double count) {
  return count < 1 ? 1 : (double)(int64_t)count;
}

bool tegu_gather_region(const TeguSweep *sweep, const TeguBinding *binding) {
  const double count = samples_along(sweep->counts.x) * samples_along(sweep->counts.y) *
                       samples_along(sweep->counts.z);
  if (binding->may_touch_any || binding->calls_unknown_code || !is_worth_gathering(binding, count))
    return false;
  coord *places = tegu_allocate((size_t)count, sizeof *places);
  for (int n = 0; n < count; n++)
    find_sample(sweep, n, &places[n]);
  gather(binding, places, (int)count);
  free(places);
  return true;
}

bool tegu_region_next(TeguSweep *sweep) {
  do {
    if (!find_sample(sweep, sweep->sample, &sweep->position)) {
      forget_records();
      return false;
    }
    sweep->point = go_to(sweep->sample++, sweep->position);
  } while (sweep->point.level < 0);
  return true;
}

// ---- Lists of places ----------------------------------------------------------------------------

// A binding like that of a loop which reads the fields, and the places.
static struct {
  TeguBinding binding;
  TeguAccess *accesses;
  int *fields, *levels;
  const coord *places;
} probes;

static void describe_reads(const scalar *list, bool linear) {
  const size_t length = tegu_list_length(list, sizeof *list);
  probes.accesses = tegu_allocate(length + 1, sizeof *probes.accesses);
  probes.fields = tegu_allocate(length + 1, sizeof *probes.fields);
  probes.levels = tegu_allocate(length + 1, sizeof *probes.levels);
  TeguAccess access = {TEGU_FROM_POINT, .read = true, .used_by = 1};
  for (int axis = 0; axis < tegu_program.dimensions && axis < 3; axis++)
    access.low[axis] = -linear, access.high[axis] = linear;
  int count = 0;
  for (const scalar *s = list; s < list + length; s++)
    if (!tegu_is_constant(*s)) {
      probes.accesses[count] = access;
      probes.fields[count] = s->i - tegu_layer_of(*s);
      probes.levels[count++] = tegu_mesh->is_tree ? 0 : tegu_grid.depth;
    }
  probes.binding = (TeguBinding){.file = "interpolate_array()",
                                 .part_axes = {-1, -1, -1},
                                 .accesses = probes.accesses,
                                 .access_count = count,
                                 .fields = probes.fields,
                                 .levels = probes.levels};
}

void tegu_begin_probes(const scalar *list, const coord *places, int count, bool linear) {
  static TeguLoop loop = {.file = "interpolate_array()", .kind = TEGU_LOOP_REGION};
  if (!*tegu_program.grid)
    tegu_fatal("interpolate_array() needs a grid: call init_grid() or run() first");
  TeguSweep sweep = {.loop = &loop};
  tegu_mesh->choose_points(&sweep);
  describe_reads(list, linear);
  probes.places = places;
  tegu_require_live_fields(&probes.binding);
  tegu_loop_depth++; // as for a loop's, a condition may call interpolate()
  if (tegu_rank_count > 1)
    tegu_ranks_before_refresh(&probes.binding);
  tegu_refresh_for(&probes.binding);
  tegu_loop_depth--;
  if (is_worth_gathering(&probes.binding, count)) {
    gather(&probes.binding, places, count);
    return;
  }
  tegu_mesh->before_host_run(&sweep, &probes.binding, tegu_program.device);
  tegu_mesh->after_host_run(&probes.binding);
}

Point tegu_go_to_probe(int number) {
  return go_to(number, probes.places[number]);
}

void tegu_end_probes(void) {
  forget_records();
  free(probes.accesses), free(probes.fields), free(probes.levels);
}

void tegu_count_single_probe(void) {
  enum { MANY = 200 };
  static uint64_t loops_then;
  static int in_a_row;
  if (in_a_row == MANY)
    return;
  in_a_row = (uint64_t)tegu_stats.loops == loops_then + 1 ? in_a_row + 1 : 1;
  loops_then = (uint64_t)tegu_stats.loops;
  if (in_a_row < MANY || tegu_rank > 0)
    return;
  TeguText place = {0};
  if (tegu_running_event)
    tegu_text_add(&place, "%s:%d: this event", tegu_running_event->file, tegu_running_event->line);
  else
    tegu_text_add(&place, "the program");
  tegu_notice("%s calls interpolate() %d times or more in a row, and each call may wait for the "
              "device. interpolate_array() and foreach_region() read all positions at once",
              place.chars, MANY);
  free(place.chars);
}
