// Loops over items: an item's own columns, and the cells of a tree that it locates.
#include "gpu/specialise/evaluator.h"

enum { ITEM_INDEX }; // among the members of a TeguItem

static Value *item_number(Pe *pe) {
  return tegu_pe_intern(pe, (Value){VARYING, DO_COORDINATE, IR_I32, .high = INT32_MAX});
}

static Value **member(Value *record, const IrType *type, const char *name) {
  return &record->items[tegu_ir_member(type, name)];
}

Value *tegu_pe_item(Pe *pe, const IrType *type) {
  Value *item = tegu_pe_unknown(pe, type, "it uses its list, which only the host has");
  item->items[ITEM_INDEX] = item_number(pe);
  return item;
}

// ---- Columns ------------------------------------------------------------------------------------

static Value *access_column(Pe *pe, const IrNode *call, Value **arguments, bool holds_ints) {
  const IrTypeKind type = holds_ints ? IR_I32 : IR_F64;
  Value *item = arguments[0], *column = tegu_pe_convert(pe, arguments[1], IR_I32);
  const bool is_own = item->stage == AGGREGATE && item->items[ITEM_INDEX] == item_number(pe);
  const int64_t number = is_known(column) ? tegu_pe_pin(pe, column) : -1;
  if (!is_own || number < 0 || number >= TEGU_MOST_COLUMNS) {
    const char *reason = is_own ? "it picks a column by the item's data" : "it uses another item";
    pe->puzzles++; // unrolling a loop around this may make the column known
    tegu_pe_obstacle(pe, reason, true);
    return tegu_pe_unknown_number(pe, type, reason);
  }
  Value *zero = tegu_pe_int(pe, 0), *handle = tegu_pe_int(pe, 2 * number + holds_ints);
  Object buffer = {BUFFER, .handle = handle, .level = zero, .anchor = TEGU_FROM_POINT};
  Value access = {VARYING,
                  DO_READ,
                  type,
                  .in = {zero, zero, zero, zero},
                  .detail = pe->writes,
                  .object = tegu_pe_shared_object(pe, buffer, handle, zero, buffer.anchor)};
  if (call->count == 3)
    return tegu_pe_intern(pe, access);
  access.op = DO_WRITE;
  access.in[WRITTEN] = tegu_pe_convert(pe, arguments[2], type);
  pe->writes++;
  tegu_pe_emit(pe, access);
  return NULL;
}

// A number that has not been assigned is still the same Value, so its column is not even written.
static Value *differs(Pe *pe, Value *a, Value *b) {
  return a == b ? tegu_pe_int(pe, 0) : tegu_pe_binary(pe, DO_NOT_EQUAL, a, b);
}

Value *tegu_pe_item_call(Pe *pe, const IrNode *call, const char *name, Value **arguments) {
  if (strcmp(name, "tegu_item_differs") == 0)
    return differs(pe, arguments[0], arguments[1]);
  return access_column(pe, call, arguments, strstr(name, "_int") != NULL);
}

// ---- Cells of a tree ----------------------------------------------------------------------------

static Value *ask(Pe *pe, MeshQuestion question, Value *const operands[OPERANDS]) {
  Value model = {VARYING, DO_ASK_MESH, IR_I32, .detail = question};
  memcpy(model.in, operands, sizeof model.in);
  return tegu_pe_intern(pe, model);
}

Value *tegu_pe_locate(Pe *pe, const IrType *type, Value **position) {
  static const char *const indices[] = {"i", "j", "k"};
  Value *operands[OPERANDS] = {0};
  for (int axis = 0; axis < 3; axis++)
    operands[axis] = tegu_pe_convert(pe, position[axis], IR_F64);
  Value *cell = ask(pe, MESH_LEAF, operands);
  Value *level = ask(pe, MESH_INDEX, (Value *[OPERANDS]){cell, tegu_pe_int(pe, LEVEL_AXIS)});
  // The host's Point is on level 0.
  Value *point = tegu_pe_load(pe, tegu_pe_input(pe, INPUT_POINT), type);
  Value **counts = (*member(point, type, "n"))->items;
  for (int axis = 0; axis < pe->facts->dimension && axis < 3; axis++) {
    Value *index = ask(pe, MESH_INDEX, (Value *[OPERANDS]){cell, tegu_pe_int(pe, axis)});
    *member(point, type, indices[axis]) = tegu_pe_with(pe, DO_ADD, index, pe->facts->ghosts);
    counts[axis] = tegu_pe_binary(pe, DO_SHIFT_LEFT, counts[axis], level);
  }
  *member(point, type, "level") =
      tegu_pe_select(pe, tegu_pe_truth(pe, cell), level, tegu_pe_int(pe, -1));
  *member(point, type, "l") = tegu_pe_int(pe, 0);
  *member(point, type, "cell") = cell;
  return point;
}

void tegu_pe_find_cell(Pe *pe, Object *cell, Value *hint) {
  Value **offset = cell->offset;
  offset[0] =
      ask(pe, MESH_CELL,
          (Value *[]){tegu_pe_number(pe, hint), cell->level, offset[0], offset[1], offset[2]});
  offset[1] = offset[2] = cell->level = tegu_pe_int(pe, 0);
}
