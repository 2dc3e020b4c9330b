// Host code's way to the values of a device grid. A few reads fetch the cells around them, and many
// reads fetch the whole buffer.
#include "grid/ranks.h"
#include "grid/uniform/storage.h"

#include <pthread.h>

enum { PATCH_REACH = 2, PATCH_SIDE = 2 * PATCH_REACH + 1, PATCH_COUNT = 16 };

// The latency of one small transfer, as the number of values that a large one moves meanwhile.
enum { VALUES_PER_TRANSFER = 8192, FEWEST_PATCHES = 4 };

typedef struct {
  const TeguBuffer *buffer;
  uint64_t changes; // tegu_changes when it was fetched
  int fetches;      // of this buffer, since then
  TeguBox box;
  void *values;
  size_t capacity;
} Patch;

uint64_t tegu_changes;

static Patch patches[PATCH_COUNT];
static pthread_mutex_t fetching = PTHREAD_MUTEX_INITIALIZER; // host loops may have threads

static bool contains(const TeguBox *box, const int cell[3]) {
  for (int axis = 0; axis < 3; axis++)
    if (cell[axis] < box->low[axis] || cell[axis] >= box->high[axis])
      return false;
  return true;
}

static TeguBuffer *find_cell(scalar s, int level, int cell[3]) {
  TeguBuffer *buffer = tegu_field_buffer(s, level);
  for (int axis = 0; axis < 3; axis++)
    cell[axis] -= tegu_first_index(axis);
  if (!contains(&buffer->layout->stored, cell))
    tegu_fatal("'%s' is used at cell (%d, %d, %d) of level %d, which lies beyond its ghosts",
               tegu_fields[s.i].name, cell[0], cell[1], cell[2], level);
  return buffer;
}

static void fetch_patch(Patch *patch, TeguBuffer *buffer, const int cell[3]) {
  const TeguBox *stored = &buffer->layout->stored;
  for (int axis = 0; axis < 3; axis++) {
    int low = cell[axis] - PATCH_REACH, high = low + PATCH_SIDE;
    patch->box.low[axis] = low > stored->low[axis] ? low : stored->low[axis];
    patch->box.high[axis] = high < stored->high[axis] ? high : stored->high[axis];
  }
  size_t count = (size_t)buffer->layers * PATCH_SIDE * PATCH_SIDE * PATCH_SIDE;
  if (count > patch->capacity) {
    patch->values = tegu_reallocate(patch->values, count, tegu_program.real_size);
    patch->capacity = count;
  }
  tegu_buffer_read_box(buffer, patch->box, patch->values);
  patch->fetches++;
}

static double read_from_device(Patch *patch, TeguBuffer *buffer, const int cell[3], int layer) {
  if (patch->buffer != buffer || patch->changes != tegu_changes) {
    patch->buffer = buffer;
    patch->changes = tegu_changes;
    patch->fetches = 0;
  }
  if (patch->fetches == 0 || !contains(&patch->box, cell)) {
    int64_t values = buffer->layout->layer_stride * buffer->layers;
    if (patch->fetches >= FEWEST_PATCHES + values / VALUES_PER_TRANSFER)
      return tegu_load(tegu_buffer_host(buffer, TEGU_READ),
                       tegu_stored_at(buffer->layout, cell, layer));
    fetch_patch(patch, buffer, cell);
  }
  int64_t element = layer;
  for (int axis = 0; axis < 3; axis++)
    element = element * (patch->box.high[axis] - patch->box.low[axis]) + cell[axis] -
              patch->box.low[axis];
  return tegu_load(patch->values, element);
}

double tegu_uniform_read(scalar s, Point point) {
  int cell[3] = {point.i, point.j, point.k}, layer = tegu_layer_of(s);
  TeguBuffer *buffer = find_cell(s, point.level, cell);
  if (buffer->readable)
    return tegu_load(buffer->readable, tegu_stored_at(buffer->layout, cell, layer));
  pthread_mutex_lock(&fetching);
  double value = read_from_device(&patches[(s.i - layer) % PATCH_COUNT], buffer, cell, layer);
  pthread_mutex_unlock(&fetching);
  return value;
}

void *tegu_uniform_address(scalar s, Point point) {
  int cell[3] = {point.i, point.j, point.k};
  TeguBuffer *buffer = find_cell(s, point.level, cell);
  char *values = buffer->writable;
  if (!tegu_host_loop)
    tegu_ranks_wrote_alone = true;
  if (!values) {
    pthread_mutex_lock(&fetching);
    values = tegu_buffer_host(buffer, TEGU_WRITE);
    tegu_changes++;
    pthread_mutex_unlock(&fetching);
  }
  return values +
         tegu_stored_at(buffer->layout, cell, tegu_layer_of(s)) * (int64_t)tegu_program.real_size;
}
