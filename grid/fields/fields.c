// The life of fields: numbers, names, default attributes, clones and deletion.
#include "grid/mesh.h"
#include "grid/staleness.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

TeguField tegu_fields[TEGU_MAX_HANDLES];
int tegu_field_count;
double tegu_constants[TEGU_MAX_CONSTANTS];

static bool in_use[TEGU_MAX_FIELDS];
static char *spare_names[TEGU_MAX_FIELDS]; // kept for the number's next owner

typedef struct {
  char *records;
  size_t size;
} AttributeTable;

static AttributeTable *tables;
static int table_count;

static const char *const AXIS_SUFFIXES[] = {".x", ".y", ".z"};
static const char *const TENSOR_SUFFIXES[3][3] = {
    {".x.x", ".x.y", ".x.z"}, {".y.x", ".y.y", ".y.z"}, {".z.x", ".z.y", ".z.z"}};

// The list `all` is on the heap, since programs replace it with a reordered copy.
void tegu_fields_start(void) {
  *tegu_program.all = tegu_allocate(1, sizeof(scalar));
  (*tegu_program.all)[0].i = -1;
}

void tegu_reserve_fields(int first, int count) {
  for (int field = first; field < first + count; field++) {
    in_use[field] = true;
    tegu_fields[field].block = 1;
    tegu_fields[field].stencil.bc = TEGU_FRESH_GHOSTS | TEGU_FRESH_FACES | TEGU_FRESH_LEVELS;
  }
}

static bool is_first_layer(int field) {
  return tegu_is_live(field) && tegu_fields[field].block > 0;
}

bool tegu_is_vertex_field(const TeguField *field) {
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    if (field->tegu_d[axis] != -1)
      return false;
  return true;
}

int tegu_component_of(int field) {
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    if (tegu_fields[field].tegu_v[axis].i == field)
      return axis;
  return -1;
}

const scalar *tegu_first_layers(void) {
  static scalar list[TEGU_MAX_FIELDS + 1];
  scalar *end = list;
  for (int field = 0; field < tegu_field_count; field++)
    if (is_first_layer(field))
      end++->i = field;
  end->i = -1;
  return list;
}

void tegu_attributes_add(void *table, size_t record_size) {
  tables = tegu_reallocate(tables, (size_t)table_count + 1, sizeof *tables);
  tables[table_count++] = (AttributeTable){table, record_size};
}

scalar tegu_constant(int slot, double value) {
  if (slot < 0 || slot >= TEGU_MAX_CONSTANTS)
    tegu_fatal("the program has more than %d constant fields", TEGU_MAX_CONSTANTS);
  tegu_constants[slot] = value;
  tegu_mesh->set_constant(slot, value);
  return (scalar){TEGU_MAX_FIELDS + slot};
}

// ---- Numbers and names --------------------------------------------------------------------------

static void remove_numbers(scalar *list, int first, int count) {
  scalar *kept = list;
  for (const scalar *s = list; s->i >= 0; s++)
    if (s->i < first || s->i >= first + count)
      *kept++ = *s;
  kept->i = -1;
}

// A block of `size` bytes: the old one if it is large enough.
static void *with_room(void *block, size_t size) {
  return block && malloc_usable_size(block) >= size ? block : tegu_reallocate(block, 2, size);
}

static void add_to_all(int first, int count) {
  size_t length = tegu_list_length(*tegu_program.all, sizeof(scalar));
  scalar *list = *tegu_program.all =
      with_room(*tegu_program.all, (length + (size_t)count + 1) * sizeof(scalar));
  for (int field = first; field < first + count; field++)
    list[length++].i = field;
  list[length].i = -1;
}

static bool is_named(const char *text, const char *name, const char *suffix) {
  size_t length = strlen(name);
  return text && strncmp(text, name, length) == 0 && strcmp(text + length, suffix) == 0;
}

static char *make_name(int field, const char *name, int layer, const char *suffix) {
  char *text = with_room(spare_names[field], strlen(name) + strlen(suffix) + sizeof "16384");
  spare_names[field] = NULL;
  char *end = stpcpy(text, name);
  if (layer > 0)
    end += sprintf(end, "%d", layer);
  stpcpy(end, suffix);
  return text;
}

static int lowest_free_numbers(int count, const char *name) {
  if (count < 1)
    tegu_fatal("'%s' is given %d layers; it needs at least one", name, count);
  const bool *end = in_use + TEGU_MAX_FIELDS, *first = in_use;
  while ((first = memchr(first, false, (size_t)(end - first))) && end - first >= count) {
    const bool *taken = memchr(first, true, (size_t)count);
    if (!taken)
      return (int)(first - in_use);
    first = taken;
  }
  tegu_fatal("no room for '%s': at most %d fields can exist at once, each layer and component "
             "counting as one. Is a delete() missing after a `new`?",
             name, TEGU_MAX_FIELDS);
}

static int allocate(const char *name, const char *suffix, int layers) {
  static const TeguField blank;
  int first = lowest_free_numbers(layers, name);
  for (int layer = 0; layer < layers; layer++) {
    int field = first + layer;
    in_use[field] = true;
    memcpy(&tegu_fields[field], &blank, offsetof(TeguField, boundary)); // the kind sets the rest
    for (int n = 0; n < table_count; n++)
      memset(tables[n].records + field * tables[n].size, 0, tables[n].size);
    tegu_fields[field].name = make_name(field, name, layer, suffix);
    tegu_fields[field].block = layer == 0 ? layers : -layer;
    tegu_staleness_reset(field);
  }
  add_to_all(first, layers);
  if (first + layers > tegu_field_count)
    tegu_field_count = first + layers;
  tegu_mesh->add_field(first);
  return first;
}

scalar tegu_lookup(const char *name, const char *suffix) {
  for (const scalar *s = *tegu_program.all; name && s->i >= 0; s++)
    if (is_named(tegu_fields[s->i].name, name, suffix))
      return *s;
  return (scalar){-1};
}

// ---- Default attributes -------------------------------------------------------------------------

static void set_conditions(TeguField *field, TeguCondition plain, TeguCondition homogeneous) {
  for (int side = 0, sides = *tegu_program.nboundary; side < sides; side++)
    field->boundary[side] = plain, field->boundary_homogeneous[side] = homogeneous;
  for (int axis = 0; plain && axis < tegu_program.dimensions; axis++)
    for (int side = 2 * axis; tegu_program.period[axis] && side <= 2 * axis + 1; side++)
      field->boundary[side] = field->boundary_homogeneous[side] = tegu_program.periodic;
}

static void make_centred(TeguField *field, TeguCondition condition) {
  set_conditions(field, condition, condition);
  field->gradient = NULL;
  field->face = 0;
  for (int axis = 0; axis < 3; axis++)
    field->tegu_d[axis] = 0, field->tegu_v[axis].i = -1;
}

// On a tree, new cells and halos get their values in the same way at first.
static void set_prolongation(TeguField *field, void (*prolongation)(Point, scalar)) {
  field->prolongation = prolongation;
  if (tegu_mesh->is_tree)
    field->refine = prolongation;
}

static void make_scalar(TeguField *field, bool vertex) {
  make_centred(field, vertex ? NULL : tegu_program.symmetry);
  field->restriction = vertex ? tegu_program.vertex_injection : tegu_program.average;
  if (!vertex || tegu_mesh->is_tree)
    set_prolongation(field, vertex ? tegu_program.vertex_prolongation : tegu_program.prolongation);
  for (int axis = 0; vertex && axis < tegu_program.dimensions; axis++)
    field->tegu_d[axis] = -1;
}

// The conditions of the first component are the normal ones, on every side.
static void make_vector(const int *components, int layer, bool face) {
  TeguCondition normal = face ? NULL : tegu_program.antisymmetry;
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    TeguField *field = &tegu_fields[components[axis] + layer];
    make_centred(field, axis == 0 ? normal : tegu_program.symmetry);
    if (face && tegu_mesh->is_tree) {
      field->prolongation = tegu_program.face_prolongations[axis];
      field->refine = axis == 0 ? tegu_program.face_refinement : tegu_program.no_restriction;
    }
    for (int other = 0; other < tegu_program.dimensions; other++)
      field->tegu_v[other].i = components[other] + layer;
    if (face) {
      field->face = 1;
      field->tegu_d[axis] = -1;
      field->restriction = axis == 0 ? tegu_program.face_average : tegu_program.no_restriction;
    } else {
      field->restriction = tegu_program.average;
      set_prolongation(field, tegu_program.prolongation);
    }
  }
}

static void make_tensor(const int *components, int layer) {
  int size = tegu_program.dimensions;
  for (int row = 0; row < size; row++)
    make_vector(&components[row * size], layer, false);
  for (int column = 0; column < size; column++)
    for (int row = 0; row < size; row++)
      set_conditions(&tegu_fields[components[row * size + column] + layer],
                     column == 0 ? tegu_program.symmetry : tegu_program.antisymmetry,
                     column == row ? tegu_program.symmetry : tegu_program.antisymmetry);
}

static int rank_of(TeguKind kind) {
  return kind >= TEGU_TENSOR ? 2 : kind >= TEGU_VECTOR ? 1 : 0;
}

static int component_count(TeguKind kind) {
  int size = tegu_program.dimensions, rank = rank_of(kind);
  return rank == 2 ? size * size : rank == 1 ? size : 1;
}

static const char *suffix_of(TeguKind kind, int component) {
  int size = tegu_program.dimensions, rank = rank_of(kind);
  return rank == 2   ? TENSOR_SUFFIXES[component / size][component % size]
         : rank == 1 ? AXIS_SUFFIXES[component]
                     : "";
}

void tegu_set_kind(const void *handle, TeguKind kind, const char *name) {
  const int *components = handle;
  for (int layer = 0; layer == 0 || layer < tegu_fields[components[0]].block; layer++)
    if (rank_of(kind) == 0)
      make_scalar(&tegu_fields[components[0] + layer], kind == TEGU_VERTEX_SCALAR);
    else if (rank_of(kind) == 1)
      make_vector(components, layer, kind == TEGU_FACE_VECTOR);
    else
      make_tensor(components, layer);
  for (int n = 0; name && n < component_count(kind); n++) {
    char *renamed = make_name(components[n], name, 0, suffix_of(kind, n));
    free(tegu_fields[components[n]].name);
    tegu_fields[components[n]].name = renamed;
  }
}

static void allocate_symmetric(int *components, const char *name, int layers) {
  static const int order[6][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};
  int size = tegu_program.dimensions;
  for (int n = 0; n < 6; n++) {
    int row = order[n][0], column = order[n][1];
    if (column < size)
      components[row * size + column] = components[column * size + row] =
          allocate(name, TENSOR_SUFFIXES[row][column], layers);
  }
}

void tegu_new(void *handle, TeguKind kind, const char *name, int layers) {
  int *components = handle;
  if (kind == TEGU_SYMMETRIC_TENSOR)
    allocate_symmetric(components, name, layers);
  else
    for (int n = 0, count = component_count(kind); n < count; n++)
      components[n] = allocate(name, suffix_of(kind, n), layers);
  tegu_set_kind(handle, kind, NULL);
}

void tegu_reset(const scalar *list, double value) {
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (!tegu_is_constant(*s) && tegu_fields[s->i].block >= 0)
      tegu_mesh->set_field(s->i, value);
}

// ---- Conditions ---------------------------------------------------------------------------------

void tegu_set_condition(scalar s, int side, TeguCondition plain, TeguCondition homogeneous) {
  if (s.i < 0 || s.i >= TEGU_MAX_HANDLES)
    tegu_fatal("a boundary condition is set on a field that has not been allocated");
  if (side < 0 || side >= *tegu_program.nboundary)
    tegu_fatal("a boundary condition is set on side %d, but the sides are 0 to %d", side,
               *tegu_program.nboundary - 1);
  tegu_fields[s.i].boundary[side] = plain;
  tegu_fields[s.i].boundary_homogeneous[side] = homogeneous;
  tegu_fields[s.i].stencil.bc = 0;
}

int tegu_new_side(void) {
  if (*tegu_program.nboundary == TEGU_MAX_SIDES)
    tegu_fatal("a program can have at most %d sides, those of `bid` included", TEGU_MAX_SIDES);
  int side = (*tegu_program.nboundary)++;
  for (const scalar *s = *tegu_program.all; s->i >= 0; s++) {
    TeguField *field = &tegu_fields[s->i];
    TeguCondition normal = field->face ? NULL : tegu_program.antisymmetry;
    field->boundary[side] = field->boundary_homogeneous[side] =
        field->tegu_v[0].i == s->i ? normal : tegu_program.symmetry;
  }
  return side;
}

void tegu_periodic(int side) {
  if (side < 0 || side >= 2 * tegu_program.dimensions)
    tegu_fatal("periodic() takes a side such as right or top, and %d is none", side);
  tegu_program.period[side / 2] = true;
  for (const scalar *s = *tegu_program.all; s->i >= 0; s++) {
    TeguField *field = &tegu_fields[s->i];
    bool on_side = tegu_is_vertex_field(field) || (field->face && field->tegu_v[0].i == s->i);
    for (int end = side & ~1; end <= (side | 1); end++)
      field->boundary[end] = field->boundary_homogeneous[end] =
          on_side ? NULL : tegu_program.periodic;
  }
}

// ---- Clones -------------------------------------------------------------------------------------

void tegu_clone(scalar clone, scalar original) {
  if (!tegu_is_live(clone.i) || !tegu_is_live(original.i))
    tegu_fatal("only live fields that are not constant can be cloned");
  if (clone.i == original.i)
    return;
  TeguField *copy = &tegu_fields[clone.i];
  const TeguField *source = &tegu_fields[original.i];
  char *name = copy->name;
  int block = copy->block;
  free(copy->depends);
  *copy = *source;
  copy->name = name;
  copy->block = block;
  copy->depends = tegu_list_append(
      NULL, source->depends, tegu_list_length(source->depends, sizeof(scalar)), sizeof(scalar));
  for (int n = 0; n < table_count; n++)
    memcpy(tables[n].records + clone.i * tables[n].size,
           tables[n].records + original.i * tables[n].size, tables[n].size);
  tegu_staleness_reset(clone.i);
}

scalar *tegu_clone_list(const scalar *list) {
  size_t count = tegu_list_length(list, sizeof *list);
  scalar *clones = tegu_list_append(NULL, list, count, sizeof *list);
  for (size_t n = 0; n < count; n++) {
    int layers = tegu_fields[list[n].i].block;
    clones[n] = tegu_new_scalar("c", layers > 1 ? layers : 1);
    tegu_clone(clones[n], list[n]);
  }
  for (size_t n = 0; n < count; n++)
    for (int axis = 0; axis < tegu_program.dimensions; axis++)
      for (size_t other = 0; other < count; other++)
        if (tegu_fields[list[n].i].tegu_v[axis].i == list[other].i)
          tegu_fields[clones[n].i].tegu_v[axis] = clones[other];
  return clones;
}

// ---- Deletion -----------------------------------------------------------------------------------

static void delete_field(int first) {
  if (!is_first_layer(first))
    return;
  int layers = tegu_fields[first].block;
  void (*hook)(scalar) = tegu_fields[first].delete;
  for (int field = first; field < first + layers; field++) {
    TeguField *record = &tegu_fields[field];
    if (hook)
      hook((scalar){field});
    spare_names[field] = record->name;
    record->name = NULL;
    if (record->depends)
      free(record->depends);
    record->depends = NULL;
    record->freed = true;
    in_use[field] = false;
  }
  tegu_mesh->discard_field(first);
  remove_numbers(*tegu_program.all, first, layers);
}

void tegu_delete(const void *handle, size_t size) {
  const int *components = handle;
  for (size_t n = 0; n < size / sizeof *components; n++)
    delete_field(components[n]);
}

void tegu_discard(const void *handle, size_t size) {
  const int *components = handle;
  for (size_t n = 0; n < size / sizeof *components; n++)
    if (is_first_layer(components[n]))
      tegu_mesh->discard_field(components[n]);
}

void tegu_delete_list(const scalar *list) {
  if (list == *tegu_program.all) // which shrinks on the way
    list = tegu_first_layers();
  tegu_delete(list, tegu_list_length(list, sizeof *list) * sizeof *list);
}
