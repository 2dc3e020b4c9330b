// The buffers behind fields. On a device each is made when first used and released with its field.
// On the CPU all levels exist from the start, and stay for the next owner of the field's number.
#include "grid/uniform/storage.h"
#include "grid/ranks.h"
#include "grid/values.h"

#include <sys/sysinfo.h>

TeguView tegu_views[TEGU_MAX_HANDLES + 1][TEGU_MAX_LEVELS + 1];
TeguIndexing tegu_indexing[TEGU_MAX_LEVELS + 1];

static TeguBuffer *buffers[TEGU_MAX_LEVELS][TEGU_MAX_FIELDS];
static uint32_t levels_held[TEGU_MAX_FIELDS]; // bit L: buffers[L] has one
static TeguBuffer *absent[TEGU_MAX_LEVELS];   // stands for fields with a negative number

// On the CPU, a constant is one row of its value, and `nothing` is a row of zeros. They reach this
// many cells beyond each end of the grid's rows.
enum { MARGIN = 8 };
static void *constant_rows[TEGU_MAX_CONSTANTS], *nothing;
static int64_t row_length = 2 * MARGIN;

static void view_one_row(int handle, char *row) {
  for (int level = 0; level <= TEGU_MAX_LEVELS; level++)
    tegu_views[handle + 1][level] = (TeguView){row + MARGIN * tegu_program.real_size, 0};
}

static void fill_row(void **row, double value) {
  *row = tegu_reallocate(*row, row_length, tegu_program.real_size);
  for (int64_t at = 0; at < row_length; at++)
    if (tegu_program.real_size == sizeof(float))
      ((float *)*row)[at] = (float)value;
    else
      ((double *)*row)[at] = value;
}

void tegu_storage_start(void) {
  for (int level = 0; level < TEGU_MAX_LEVELS; level++)
    tegu_levels[level].buffers = buffers[level];
  fill_row(&nothing, 0);
  view_one_row(-1, nothing);
}

void tegu_storage_set_constant(int slot, double value) {
  if (tegu_program.device)
    return;
  fill_row(&constant_rows[slot], value);
  view_one_row(TEGU_MAX_FIELDS + slot, constant_rows[slot]);
}

void tegu_storage_fit_rows(int cells) {
  if (tegu_program.device || tegu_program.dimensions == 1 || cells + 2 * MARGIN <= row_length)
    return;
  row_length = cells + 2 * MARGIN;
  fill_row(&nothing, 0);
  for (int field = -1; field < tegu_field_count; field++)
    view_one_row(field, nothing);
  for (int slot = 0; slot < TEGU_MAX_CONSTANTS; slot++)
    if (constant_rows[slot])
      tegu_storage_set_constant(slot, tegu_constants[slot]);
}

TeguBuffer *tegu_storage_make(int field, int level) {
  const TeguLayout *layout = tegu_levels[level].layout;
  if (field < 0) {
    if (!absent[level])
      absent[level] = tegu_buffer_new(layout, 1, "(no field)");
    return absent[level];
  }
  const TeguField *record = &tegu_fields[field];
  levels_held[field] |= 1U << level;
  buffers[level][field] = tegu_buffer_new(layout, record->block, record->name ? record->name : "");
  tegu_ranks_adopt(buffers[level][field], level);
  if (!tegu_program.device) // where writes outside loops go unseen
    tegu_ranks_changed(buffers[level][field]);
  return buffers[level][field];
}

TeguBuffer *tegu_field_buffer(scalar s, int level) {
  if (!*tegu_program.grid)
    tegu_fatal("a field is used while there is no grid: call init_grid() or run() first");
  if (!tegu_is_live(s.i))
    tegu_fatal("field number %d is used, but it has been deleted or was never allocated", s.i);
  if (level < 0 || level > tegu_grid.depth)
    tegu_fatal("'%s' is used on level %d, but the grid has levels 0 to %d", tegu_fields[s.i].name,
               level, tegu_grid.depth);
  int field = s.i - tegu_layer_of(s);
  return buffers[level][field] ? buffers[level][field] : tegu_storage_make(field, level);
}

static void release(TeguBuffer **buffer) {
  tegu_buffer_release(*buffer);
  *buffer = NULL;
}

static void release_levels(int field) {
  for (uint32_t held = levels_held[field]; held; held &= held - 1) {
    TeguBuffer **buffer = &buffers[__builtin_ctz(held)][field];
    if (!tegu_program.device && held == levels_held[field])
      for (int layer = 0; layer < (*buffer)->layers; layer++)
        view_one_row(field + layer, nothing);
    release(buffer);
  }
  levels_held[field] = 0;
  tegu_changes++;
}

void tegu_storage_discard(int field) {
  if (tegu_program.device)
    release_levels(field);
}

void tegu_storage_release_all(void) {
  for (int field = 0; field < tegu_field_count; field++)
    release_levels(field);
  for (int level = 0; level < TEGU_MAX_LEVELS; level++)
    if (absent[level])
      release(&absent[level]);
}

static int layers_held(int field) {
  return levels_held[field] ? buffers[0][field]->layers : 0;
}

// The system grants each field on its own, and kills the program without a word once it touches
// more than there is.
static void check_room(int field, int layers) {
  const double mebibyte = 1 << 20;
  double layer_bytes = 0, layers_in_use = 0;
  for (int level = 0; *tegu_program.grid && level <= tegu_grid.depth; level++)
    layer_bytes += (double)tegu_levels[level].layout->layer_stride * (double)tegu_program.real_size;
  for (int other = 0; other < tegu_field_count; other++)
    layers_in_use += layers_held(other);
  struct sysinfo machine;
  if (sysinfo(&machine) != 0)
    return;
  double room = (double)(machine.totalram + machine.totalswap) * machine.mem_unit -
                layers_in_use * layer_bytes;
  if (layers * layer_bytes > room)
    tegu_fatal("out of host memory: '%s' needs %.1f MiB, and the other fields leave %.1f MiB free. "
               "Use a smaller grid or more ranks",
               tegu_fields[field].name, layers * layer_bytes / mebibyte, room / mebibyte);
}

static void allocate_on_host(int field, int layers) {
  // The buffers that earlier owners of these numbers left are of another shape.
  for (int other = 0; other < field + layers; other++)
    if (other + layers_held(other) > field)
      release_levels(other);
  check_room(field, layers);
  for (int layer = 0; layer < layers; layer++)
    view_one_row(field + layer, nothing);
  for (int level = 0; *tegu_program.grid && level <= tegu_grid.depth; level++) {
    TeguBuffer *buffer = tegu_storage_make(field, level);
    char *values = tegu_buffer_host(buffer, TEGU_WRITE);
    size_t layer_bytes = (size_t)buffer->layout->layer_stride * tegu_program.real_size;
    for (int layer = 0; layer < layers; layer++)
      tegu_views[field + layer + 1][level + 1] = (TeguView){values + layer * layer_bytes, -1};
  }
}

static void set_levels(int field, double value) {
  for (int level = 0; level <= tegu_grid.depth; level++) {
    TeguBuffer *buffer = tegu_field_buffer((scalar){field}, level);
    tegu_buffer_set(buffer, value);
    if (tegu_rank_count > 1)
      tegu_ranks_changed(buffer);
  }
  tegu_changes++;
}

void tegu_storage_add(int field) {
  if (tegu_program.device)
    return;
  if (layers_held(field) == tegu_fields[field].block)
    set_levels(field, 0);
  else
    allocate_on_host(field, tegu_fields[field].block);
}

void tegu_storage_set(int field, double value) {
  if (tegu_program.device && value == 0 && tegu_is_live(field))
    release_levels(field); // a buffer that was never written reads as zero, at no cost
  else
    set_levels(field, value);
}
