// Random stencils and boundary conditions. They compute with small integers, which every
// precision holds exactly, so any two correct runs agree to the last bit.
#include "tests/random/generator.h"

#include <stdio.h>

const char AXES[] = "xyz";
const char *const SIDES[6] = {"right", "left", "top", "bottom", "front", "back"};

// SplitMix64, so that a seed is the same program with any C library.
int pick(Generator *g, int count) {
  uint64_t z = g->random += 0x9e3779b97f4a7c15U;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
  z = (z ^ z >> 27) * 0x94d049bb133111ebU;
  return (int)((z ^ z >> 31) % (uint64_t)count);
}

bool one_in(Generator *g, int count) {
  return pick(g, count) == 0;
}

int pick_field(Generator *g, Kind kind) {
  for (;;) {
    int field = pick(g, g->field_count);
    if (g->fields[field].kind == kind)
      return field;
  }
}

// Ghosts of a global field are defined even where nothing fills them, and must stay so.
static int readable_rows(Generator *g, const Field *field, bool staggered) {
  if (!field->local && g->multigrid && one_in(g, 6))
    return 2;
  if (staggered)
    return 0;
  return field->kind == FACE ? 1 : g->filled_rows;
}

static void pick_offsets(Generator *g, Place place, const Field *field, int component,
                         int offsets[3]) {
  bool moved = false;
  int past_the_cells = -1;
  for (int axis = 0; axis < 3 && axis < g->dimension; axis++) {
    bool staggered = field->kind == VERTEX || (field->kind == FACE && axis == component);
    int rows = readable_rows(g, field, staggered);
    int surplus = (int)staggered - (int)(place.staggered >> axis & 1);
    int high = rows + surplus > 2 ? 2 : rows + surplus;
    offsets[axis] = one_in(g, 2) ? pick(g, high + rows + 1) - rows : one_in(g, 2) ? high : -rows;
    moved = moved || offsets[axis] != 0;
    if (surplus < 0)
      past_the_cells = axis;
  }
  // The last face reads a ghost even at no offset, but only an offset has it filled.
  if (field->local && !moved && past_the_cells >= 0)
    offsets[past_the_cells] = -1;
}

static int pick_source(Generator *g, Place place) {
  if (place.on_level || place.on_host)
    return pick(g, GLOBAL_CELLS);
  if (g->last_written < g->field_count && one_in(g, 2))
    return g->last_written;
  int locals = g->field_count - GLOBAL_FIELDS;
  if (locals > 0 && !one_in(g, 3))
    return GLOBAL_FIELDS + pick(g, locals);
  return one_in(g, 2) ? pick(g, GLOBAL_CELLS) : pick(g, GLOBAL_FIELDS);
}

static void print_read(Generator *g, Place place) {
  int source = pick_source(g, place);
  const Field *field = &g->fields[source];
  int component = pick(g, g->dimension), offsets[3] = {0, 0, 0};
  bool written = source == place.written[0] || source == place.written[1];
  if (written && field->kind == FACE) {
    printf("k");
    return;
  }
  if (!written || (g->in_place && !place.on_host))
    pick_offsets(g, place, field, component, offsets);
  printf("(int) %s", field->name);
  if (field->kind == VECTOR || field->kind == FACE)
    printf(".%c", AXES[component]);
  for (int axis = 0; axis < 3 && axis < g->dimension; axis++)
    printf("%c%d", axis ? ',' : '[', offsets[axis]);
  printf("]");
}

static void print_term(Generator *g, Place place) {
  switch (pick(g, 10)) {
  case 0:
    printf("(int) (2*%c)", AXES[pick(g, g->dimension)]);
    break;
  case 1:
    printf("k");
    break;
  default:
    print_read(g, place);
  }
}

void print_expression(Generator *g, Place place) {
  printf("(%d", pick(g, 100));
  for (int terms = 1 + pick(g, 4); terms > 0; terms--) {
    printf(" + %d*", 1 + pick(g, 9));
    print_term(g, place);
  }
  printf(") %% 251");
}

static void print_side_value(Generator *g, const Field *field) {
  const char *other = g->fields[pick(g, GLOBAL_CELLS)].name;
  printf("(%d", pick(g, 50));
  if (one_in(g, 2))
    printf(" + (int) (2*%c)", AXES[pick(g, g->dimension)]);
  if (one_in(g, 3))
    printf(" + k");
  if (field->kind == CELL && one_in(g, 3))
    printf(" + (int) %s[%s]", other, one_in(g, 2) ? "ghost" : "");
  if (field->kind == CELL && one_in(g, 4)) {
    int axis = pick(g, g->dimension);
    printf(" + (int) p[%s1]", axis == 0 ? "" : axis == 1 ? "0," : "0,0,");
  }
  printf(") %% 53");
}

void print_condition(Generator *g, const Field *field, int side) {
  static const char *const FORMS[] = {"dirichlet ", "neumann ", ""};
  int component = pick(g, g->dimension);
  bool on_the_side = field->kind == VERTEX || (field->kind == FACE && component == 0);
  printf("%s", field->name);
  if (field->kind == VECTOR || field->kind == FACE)
    printf(".%c", "ntr"[component]);
  printf("[%s] = %s(", SIDES[side], on_the_side ? "" : FORMS[pick(g, 3)]);
  print_side_value(g, field);
  printf(");");
}
