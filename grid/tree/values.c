// The arrays behind the fields of a tree. As in Basilisk, an array stays with the field's number,
// so a local field starts with the values of the last one that had it.
#include "grid/parts.h"
#include "grid/tree/tree.h"

#include <pthread.h>

// A small copy takes as long as this many values take in a large one.
enum { VALUES_PER_TRANSFER = 8192, FEWEST_TRANSFERS = 16 };

typedef struct {
  TeguArray *array;
  int layers;
  int transfers; // of single values, since the host last had them all
} Values;

TeguTreeView tegu_tree_views[TEGU_MAX_HANDLES + 1];

static Values fields[TEGU_MAX_FIELDS];
static double zero, constants[TEGU_MAX_CONSTANTS];           // each holds one real
static pthread_mutex_t fetching = PTHREAD_MUTEX_INITIALIZER; // host loops may have threads

static size_t layer_bytes(int cells) {
  return (size_t)cells * tegu_program.real_size;
}

static void show_to_loops(int field) {
  const Values *values = &fields[field];
  for (int layer = 0; !tegu_program.device && layer < values->layers; layer++)
    tegu_tree_views[field + layer + 1] =
        values->array ? (TeguTreeView){(char *)tegu_array_host(values->array, TEGU_WRITE) +
                                           layer * layer_bytes(tegu_cell_capacity()),
                                       -1}
                      : (TeguTreeView){&zero, 0};
}

static void release(int field) {
  tegu_array_release(fields[field].array);
  fields[field].array = NULL;
  show_to_loops(field);
  fields[field].layers = 0;
}

static TeguArray *new_array(int field, int layers) {
  return tegu_array_new((size_t)layers * layer_bytes(tegu_cell_capacity()),
                        tegu_fields[field].name ? tegu_fields[field].name : "");
}

void tegu_tree_values_start(void) {
  for (int view = 0; view <= TEGU_MAX_HANDLES; view++)
    tegu_tree_views[view].values = &zero;
}

void tegu_tree_set_constant(int slot, double value) {
  if (tegu_program.real_size == sizeof(float))
    memcpy(&constants[slot], &(float){(float)value}, sizeof(float));
  else
    constants[slot] = value;
  tegu_tree_views[TEGU_MAX_FIELDS + slot + 1].values = &constants[slot];
}

void tegu_tree_add_field(int field) {
  const int layers = tegu_fields[field].block;
  if (!*tegu_program.grid || fields[field].layers == layers)
    return;
  for (int other = 0; other < field + layers; other++)
    if (other + fields[other].layers > field)
      release(other);
  fields[field] = (Values){.array = new_array(field, layers), .layers = layers};
  show_to_loops(field);
}

TeguArray *tegu_field_array(int field) {
  return field >= TEGU_FIRST_WORD_FIELD
             ? tegu_tree.tables[TEGU_TABLE_WORDS + field - TEGU_FIRST_WORD_FIELD]
             : fields[field].array;
}

int tegu_layers_held(void) {
  int count = 0;
  for (int field = 0; field < tegu_field_count; field++)
    count += tegu_is_live(field) || fields[field].array;
  return count;
}

void tegu_release_values(void) {
  for (int field = 0; field < tegu_field_count; field++)
    release(field);
}

static void move_field(int field, TeguPassArguments *moving, int old_capacity) {
  TeguArray *old = fields[field].array, *moved = new_array(field, fields[field].layers);
  const char *from = moving ? tegu_array_device(old, TEGU_READ) : tegu_array_host(old, TEGU_READ);
  char *to = moving ? tegu_array_device(moved, TEGU_WRITE) : tegu_array_host(moved, TEGU_WRITE);
  for (int layer = 0; layer < fields[field].layers; layer++) {
    if (moving) {
      moving->from = from, moving->to = to;
      tegu_pass_over(TEGU_PASS_move_values, moving, 0, tegu_cell_capacity());
    } else {
      memcpy(to, from, layer_bytes(old_capacity));
    }
    from += layer_bytes(old_capacity), to += layer_bytes(tegu_cell_capacity());
  }
  tegu_array_release(old);
  fields[field].array = moved;
  show_to_loops(field);
}

void tegu_move_values(TeguPassArguments *moving, int old_capacity) {
  for (int field = 0; field < tegu_field_count; field++)
    if (fields[field].array && !tegu_is_live(field))
      release(field);
  for (int field = 0; field < tegu_field_count; field++)
    if (fields[field].array)
      move_field(field, moving, old_capacity);
}

static Values *values_of(scalar s) {
  if (!*tegu_program.grid)
    tegu_fatal("a field is used while there is no grid: call init_grid() or run() first");
  if (!tegu_is_live(s.i))
    tegu_fatal("field number %d is used, but it has been deleted or was never allocated", s.i);
  return &fields[s.i - tegu_layer_of(s)];
}

const void *tegu_layer_on_device(scalar s) {
  return (char *)tegu_array_device(values_of(s)->array, TEGU_READ) +
         tegu_layer_of(s) * layer_bytes(tegu_cell_capacity());
}

void tegu_tree_set_field(int field, double value) {
  const Values *values = values_of((scalar){field});
  tegu_settle_tree();
  TeguPassArguments tree = tegu_pass_arguments(TEGU_READ);
  tree.numbers[0] = value;
  tree.to = tegu_array_device(values->array, TEGU_WRITE);
  for (int layer = 0; layer < values->layers; layer++) {
    tegu_pass_over(TEGU_PASS_set_values, &tree, 0, tegu_cell_capacity());
    tree.to = (char *)tree.to + layer_bytes(tegu_cell_capacity());
  }
}

static int64_t element_of(scalar s, Point point) {
  return (int64_t)tegu_layer_of(s) * tegu_cell_capacity() + tegu_cell_at(point);
}

double tegu_tree_read(scalar s, Point point) {
  Values *values = values_of(s);
  const int64_t element = element_of(s, point);
  if (values->array->readable)
    return tegu_load(values->array->readable, element);
  pthread_mutex_lock(&fetching);
  if (++values->transfers > FEWEST_TRANSFERS + tegu_cell_capacity() / VALUES_PER_TRANSFER) {
    tegu_array_host(values->array, TEGU_READ);
    values->transfers = 0;
  }
  union {
    double wide;
    float narrow;
  } real = {0};
  tegu_array_read(values->array, (size_t)element * tegu_program.real_size, tegu_program.real_size,
                  &real);
  pthread_mutex_unlock(&fetching);
  return tegu_program.real_size == sizeof(float) ? real.narrow : real.wide;
}

void *tegu_tree_address(scalar s, Point point) {
  TeguArray *array = values_of(s)->array;
  const int64_t element = element_of(s, point);
  if (!array->writable) {
    pthread_mutex_lock(&fetching);
    tegu_array_host(array, TEGU_WRITE);
    pthread_mutex_unlock(&fetching);
  }
  return (char *)array->writable + element * (int64_t)tegu_program.real_size;
}

void tegu_share_fields(const scalar *list) {
  if (tegu_rank_count == 1)
    return;
  tegu_parts_agree();
  tegu_parts_share(list, tegu_grid.depth);
}
