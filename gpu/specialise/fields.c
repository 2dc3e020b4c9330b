// Points and field accesses: from indices and handles to buffers and offsets.
#include "gpu/specialise/evaluator.h"

static Value **member(Value *point, const IrType *type, const char *name) {
  return &point->items[tegu_ir_member(type, name)];
}

static Value **index_along(Value *point, const IrType *type, int axis) {
  return member(point, type, axis == 0 ? "i" : axis == 1 ? "j" : "k");
}

Value *tegu_pe_first_point(Pe *pe, const IrType *type) {
  Value *point = tegu_pe_load(pe, tegu_pe_input(pe, INPUT_POINT), type);
  for (int axis = 0; axis < 3; axis++)
    *index_along(point, type, axis) =
        axis < pe->facts->dimension
            ? tegu_pe_index(pe, TEGU_FROM_POINT, axis, tegu_pe_int(pe, pe->facts->ghosts))
            : tegu_pe_int(pe, 0);
  *member(point, type, "l") = tegu_pe_int(pe, 0);
  if (is_on_tree(pe)) { // the host's Point is on level 0
    Value *level = *member(point, type, "level") = tegu_pe_coordinate(pe, LEVEL_AXIS);
    Value **counts = (*member(point, type, "n"))->items;
    for (int axis = 0; axis < pe->facts->dimension; axis++)
      counts[axis] = tegu_pe_binary(pe, DO_SHIFT_LEFT, counts[axis], level);
  }
  return point;
}

static Value *copy_of(Pe *pe, const Value *record) {
  Value *copy = tegu_pe_aggregate(pe, record->count);
  memcpy(copy->items, record->items, (size_t)record->count * sizeof *copy->items);
  return copy;
}

// Goes to the parent, or to the lowest child.
static void change_level(Pe *pe, const IrType *type, Value *point, bool finer) {
  int ghosts = pe->facts->ghosts;
  Value **level = member(point, type, "level"), **counts = member(point, type, "n");
  *level = tegu_pe_with(pe, DO_ADD, *level, finer ? 1 : -1);
  *counts = copy_of(pe, *counts);
  for (int axis = 0; axis < pe->facts->dimension; axis++) {
    Value **index = index_along(point, type, axis), **count = &(*counts)->items[axis];
    *index = finer ? tegu_pe_with(pe, DO_ADD, tegu_pe_with(pe, DO_MULTIPLY, *index, 2), -ghosts)
                   : tegu_pe_with(pe, DO_SHIFT_RIGHT, tegu_pe_with(pe, DO_ADD, *index, ghosts), 1);
    *count = tegu_pe_with(pe, finer ? DO_SHIFT_LEFT : DO_SHIFT_RIGHT, *count, 1);
  }
}

Value *tegu_pe_move(Pe *pe, const IrType *type, Value *point, TeguAnchor anchor, Value **offset) {
  if (point->stage != AGGREGATE)
    point = tegu_pe_unknown(pe, type, "it uses a Point that only the host has");
  point = copy_of(pe, point);
  if (anchor != TEGU_FROM_POINT)
    change_level(pe, type, point, anchor == TEGU_FROM_CHILD);
  for (int axis = 0; offset && axis < pe->facts->dimension; axis++) {
    Value **index = index_along(point, type, axis);
    *index = tegu_pe_binary(pe, DO_ADD, *index, tegu_pe_convert(pe, offset[axis], IR_I32));
  }
  return point;
}

static bool is_near(Pe *pe, Value *offset) {
  enum { FARTHEST = 4 };
  if (!is_known(offset))
    return offset->low <= FARTHEST && offset->high >= -FARTHEST;
  return tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS_EQUAL, offset, FARTHEST)) &&
         !tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, offset, -FARTHEST));
}

// What all the indices of a point count from.
static TeguAnchor anchor_of(Pe *pe, const IrType *type, Value *point) {
  TeguAnchor anchor = (TeguAnchor)((*member(point, type, "i"))->detail / 4);
  for (int axis = 0; axis < pe->facts->dimension; axis++) {
    const Value *index = *index_along(point, type, axis);
    if (index->stage != INDEX || index->detail != 4 * anchor + axis ||
        !is_near(pe, tegu_pe_with(pe, DO_SUBTRACT, index->in[0], pe->facts->ghosts)))
      return TEGU_FROM_ORIGIN;
  }
  return anchor;
}

// One buffer holds all levels of a tree, and a kernel finds cells only from its own.
static void place_on_tree(Pe *pe, Object *cell) {
  const Value *level = cell->level;
  int64_t shift = 0;
  if (level->op == DO_ADD && level->in[1]->stage == CONSTANT)
    shift = level->in[1]->now.integer, level = level->in[0];
  const int expected = (cell->anchor == TEGU_FROM_CHILD) - (cell->anchor == TEGU_FROM_PARENT);
  if (cell->anchor == TEGU_FROM_ORIGIN || level != tegu_pe_coordinate(pe, LEVEL_AXIS) ||
      shift != expected)
    tegu_pe_obstacle(pe, "it uses a cell that is not near its own on the tree", false);
  cell->level = tegu_pe_int(pe, 0);
}

Value *tegu_pe_cell(Pe *pe, const IrType *type, Value *point, TeguAnchor anchor, Value **offset,
                    Value *handle) {
  point = tegu_pe_move(pe, type, point, anchor, NULL);
  Object cell = {CELL, pe->at, .handle = tegu_pe_number(pe, handle),
                 .level = tegu_pe_number(pe, *member(point, type, "level")),
                 .anchor = anchor_of(pe, type, point)};
  point = tegu_pe_move(pe, type, point, TEGU_FROM_POINT, offset);
  for (int axis = 0; axis < 3; axis++) {
    Value *index = *index_along(point, type, axis);
    if (cell.anchor != TEGU_FROM_ORIGIN && index->stage != INDEX && axis < pe->facts->dimension)
      cell.anchor = TEGU_FROM_ORIGIN; // the offset was an index itself
  }
  for (int axis = 0; axis < 3; axis++) {
    Value *index = *index_along(point, type, axis), *distance = tegu_pe_int(pe, 0);
    if (axis < pe->facts->dimension)
      distance =
          tegu_pe_with(pe, DO_SUBTRACT,
                       cell.anchor == TEGU_FROM_ORIGIN ? tegu_pe_number(pe, index) : index->in[0],
                       pe->facts->ghosts);
    cell.offset[axis] = cell.anchor != TEGU_FROM_ORIGIN && is_known(distance)
                            ? tegu_pe_int(pe, tegu_pe_pin(pe, distance))
                            : distance;
  }
  if (is_on_tree(pe) && is_over_items(pe))
    tegu_pe_find_cell(pe, &cell, *member(point, type, "cell"));
  else if (is_on_tree(pe))
    place_on_tree(pe, &cell);
  if (pe->facts->blocks) {
    Value *layer = tegu_pe_binary(pe, DO_ADD, *member(point, type, "l"),
                                  tegu_pe_convert(pe, offset[LAYER], IR_I32));
    if (pe->facts->layer && !pe->job->row)
      layer = tegu_pe_binary(
          pe, DO_ADD, tegu_pe_peek(pe, tegu_pe_address(pe, (uintptr_t)pe->facts->layer), IR_I32),
          layer);
    cell.offset[LAYER] = tegu_pe_number(pe, layer);
  }
  return tegu_pe_start_of(pe, tegu_pe_object(pe, cell));
}

static Value *table_entry(Pe *pe, const void *table, size_t stride, Value *index, IrTypeKind kind) {
  Value *offset = tegu_pe_with(pe, DO_MULTIPLY, index, (int64_t)stride);
  return tegu_pe_peek(pe, tegu_pe_binary(pe, DO_ADD, tegu_pe_address(pe, (uintptr_t)table), offset),
                      kind);
}

Value *tegu_pe_layer_count(Pe *pe, Value *handle) {
  const TeguGridFacts *facts = pe->facts;
  return facts->blocks ? table_entry(pe, facts->blocks, facts->block_stride, handle, IR_I32)
                       : tegu_pe_int(pe, 1);
}

// Finds the buffer of a field, and sets the layer in it. An index past the last layer means layer
// 0.
static Object *buffer_of(Pe *pe, const Object *cell, Value **layer) {
  Object buffer = {BUFFER, .handle = cell->handle, .level = cell->level, .anchor = cell->anchor};
  Value *block = tegu_pe_layer_count(pe, cell->handle), *zero = tegu_pe_int(pe, 0);
  *layer = zero;
  if (tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, block, 0))) {
    buffer.layered = true;
    buffer.handle = tegu_pe_binary(pe, DO_ADD, cell->handle, block);
    *layer = tegu_pe_negate(pe, block);
  } else if (!tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS_EQUAL, block, 1))) {
    buffer.layered = true;
    Value *wanted = cell->offset[LAYER];
    Value *exists = tegu_pe_binary(pe, DO_LESS, tegu_pe_convert(pe, wanted, IR_U32), block);
    *layer = tegu_pe_select(pe, exists, wanted, zero);
  }
  return tegu_pe_shared_object(pe, buffer, buffer.handle, buffer.level, buffer.anchor);
}

typedef struct {
  Object cell;
  Value *written;
  bool of_level;
} Choice;

static Value *access_any(Pe *pe, Object *cell, Value *written);

static Value *access_choice(Pe *pe, Value *chosen, void *data) {
  Choice choice = *(const Choice *)data;
  *(choice.of_level ? &choice.cell.level : &choice.cell.handle) = chosen;
  return access_any(pe, &choice.cell, choice.written);
}

static Value *access_varying(Pe *pe, const Object *cell, Value *written) {
  Choice choice = {*cell, written, is_known(cell->handle)};
  Value *varying = choice.of_level ? cell->level : cell->handle;
  pe->puzzles++; // unrolling a loop around this may leave no choice to make
  if (varying->items)
    return tegu_pe_dispatch(pe, varying, access_choice, &choice);
  const char *reason = choice.of_level ? "it picks a level by the point's data"
                                       : "it picks a field by the point's data";
  tegu_pe_obstacle(pe, reason, true);
  return tegu_pe_unknown_number(pe, IR_F64, reason);
}

// The values that an offset may take, if they are few and within reach; else 0.
static int few_offsets(const Value *offset, int values[3]) {
  if (offset->low < -REACH || offset->high > REACH)
    return 0;
  int count = 0;
  for (int value = (int)offset->low; value <= offset->high; value++) {
    bool occurs = !offset->items;
    for (int i = 0; offset->items && i < offset->count; i++)
      occurs |= offset->items[i]->stage != CONSTANT || is_exactly(offset->items[i], value);
    if (occurs && count == 3)
      return 0;
    if (occurs)
      values[count++] = value;
  }
  return count;
}

// A choice among a few neighbours becomes one among reads at fixed offsets, which kernels can keep
// in registers. NULL if there are too many.
static Value *select_neighbour(Pe *pe, const Object *cell) {
  enum { MOST_READS = 4 };
  int values[3], reads = 1, axis = 0;
  for (int other = 0; other < 3; other++) {
    reads *= few_offsets(cell->offset[other], values);
    axis = cell->offset[other]->stage == CONSTANT ? axis : other;
  }
  Value *offset = cell->offset[axis], *result = NULL;
  if (!reads || reads > MOST_READS || offset->stage == CONSTANT || cell->anchor != TEGU_FROM_POINT)
    return NULL;
  Object fixed = *cell;
  for (int i = 0, count = few_offsets(offset, values); i < count; i++) {
    fixed.offset[axis] = tegu_pe_int(pe, values[i]);
    Value *read = access_any(pe, &fixed, NULL);
    result =
        i ? tegu_pe_select(pe, tegu_pe_with(pe, DO_EQUAL, offset, values[i]), read, result) : read;
  }
  return result;
}

static Scope *outermost_loop(const Pe *pe) {
  Scope *loop = NULL;
  for (Scope *scope = pe->scope; scope; scope = scope->outer)
    loop = scope->statement->op == DO_LOOP ? scope : loop;
  return loop;
}

// A kernel holds only the cells within reach, so it tests an offset that the data decide. After a
// failure it reads its own row, and stops any search that would now go on for ever.
static Value *kept_within_reach(Pe *pe, Value *offset, TeguAnchor anchor) {
  int farthest = REACH + (anchor == TEGU_FROM_CHILD);
  if (!pe->wants_body || pe->job->row || anchor == TEGU_FROM_ORIGIN || is_known(offset) ||
      (offset->low >= -REACH && offset->high <= farthest))
    return offset;
  if (pe->job->flags & TEGU_BIND_OVERFLOW) {
    if (!is_on_tree(pe))
      tegu_pe_obstacle(pe, "it may read at any distance", false);
    return offset;
  }
  Value *shifted = tegu_pe_with(pe, DO_ADD, tegu_pe_convert(pe, offset, IR_U32), REACH);
  Value *near = tegu_pe_with(pe, DO_LESS_EQUAL, shifted, REACH + farthest);
  tegu_pe_emit(pe, (Value){.op = DO_ASSERT,
                           .in = {near},
                           .text = "offsets are at most 2, unless the loop is marked overflow"});
  if (outermost_loop(pe))
    tegu_pe_leave_unless(pe, near, outermost_loop(pe));
  return tegu_pe_select(pe, near, offset, tegu_pe_int(pe, 0));
}

// A handle that names no field and a level that does not exist can only be on paths that the data
// never take.
static Value *access_any(Pe *pe, Object *cell, Value *written) {
  Value *handle = cell->handle;
  int first_constant = pe->facts->first_constant;
  if (!is_known(handle))
    return access_varying(pe, cell, written);
  if (tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, handle, 0)))
    return tegu_pe_real(pe, 0);
  if (!tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, handle, first_constant)))
    return table_entry(pe, pe->facts->constants, sizeof(double),
                       tegu_pe_with(pe, DO_SUBTRACT, handle, first_constant), IR_F64);
  if (!is_known(cell->level))
    return access_varying(pe, cell, written);
  if (cell->anchor != TEGU_FROM_POINT &&
      tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, cell->level, 0)))
    return tegu_pe_real(pe, 0);
  Value *selected = written ? NULL : select_neighbour(pe, cell);
  if (selected)
    return selected;
  bool is_word =
      is_on_tree(pe) && handle->stage == CONSTANT && handle->now.integer >= pe->facts->first_word;
  Value access = {VARYING, written ? DO_WRITE : DO_READ, is_word ? IR_I32 : IR_F64,
                  .in = {cell->offset[0], cell->offset[1], cell->offset[2], NULL, written}};
  access.object = buffer_of(pe, cell, &access.in[LAYER]);
  if (!written) {
    for (int axis = 0; axis < 3; axis++)
      access.in[axis] = kept_within_reach(pe, access.in[axis], cell->anchor);
    access.detail = pe->writes;
    return tegu_pe_intern(pe, access);
  }
  pe->writes++;
  tegu_pe_emit(pe, access);
  return written;
}

Value *tegu_pe_access(Pe *pe, Object *cell, Value *written) {
  int64_t field = is_known(cell->handle) ? cell->handle->now.integer : 0;
  if (written && (field < 0 || field >= pe->facts->first_constant) &&
      !(pe->job->flags & (TEGU_BIND_LEVEL | TEGU_BIND_OVERFLOW)))
    tegu_fatal_at(pe->at->file, pe->at->line,
                  "this writes to a field that is %s: allocate it first, with `new`",
                  field < 0 ? "not defined" : "constant");
  return access_any(pe, cell, written);
}

Value *tegu_pe_word(Pe *pe, const IrType *type, Value *point, Value *word, Value *written) {
  Value *zero = tegu_pe_int(pe, 0), *offset[4] = {zero, zero, zero, zero};
  Value *handle = tegu_pe_int(pe, pe->facts->first_word + tegu_pe_pin(pe, word));
  return access_any(pe, tegu_pe_cell(pe, type, point, TEGU_FROM_POINT, offset, handle)->object,
                    written ? tegu_pe_convert(pe, written, IR_I32) : NULL);
}
