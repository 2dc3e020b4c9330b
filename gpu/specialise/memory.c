// Variables and pointers: where a place is, and what loading or storing it means.
#include "gpu/specialise/shared.h"

enum { MOST_CELLS_PER_LOCAL = 512, MOST_SELECTED = 4 };

// ---- Sizes --------------------------------------------------------------------------------------

static Value *length_of(Pe *pe, const IrType *array) {
  if (array->value >= 0 || !array->count)
    return tegu_pe_int(pe, array->value < 0 ? 0 : array->value);
  return tegu_pe_convert(pe, tegu_pe_evaluate(pe, array->child[0]), IR_I32);
}

int64_t tegu_pe_length(Pe *pe, const IrType *array) {
  Value *length = length_of(pe, array);
  if (is_known(length))
    return tegu_pe_pin(pe, length) > 0 ? length->now.integer : 0;
  length = tegu_pe_number(pe, length);
  if (length->high > 0 && length->high <= MOST_CELLS_PER_LOCAL && array->type->op != IR_ARRAY)
    return length->high;
  pe->puzzles++;
  tegu_pe_obstacle(pe, "the length of an array depends on the point", false);
  return 1;
}

int64_t tegu_pe_bytes(Pe *pe, const IrType *type) {
  return type->op == IR_ARRAY ? tegu_pe_length(pe, type) * tegu_pe_bytes(pe, type->type)
                              : type->value;
}

int64_t tegu_pe_numbers(Pe *pe, const IrType *type) {
  if (type->op == IR_ARRAY)
    return tegu_pe_length(pe, type) * tegu_pe_numbers(pe, type->type);
  if (!ir_is_record(type))
    return 1;
  int64_t total = 0;
  for (int i = 0; i < type->count; i++) {
    int64_t member = tegu_pe_numbers(pe, type->child[i]->type);
    total = type->op == IR_STRUCT ? total + member : member > total ? member : total;
  }
  return total;
}

// ---- Objects ------------------------------------------------------------------------------------

Value *tegu_pe_start_of(Pe *pe, Object *object) {
  return tegu_pe_intern(pe,
                        (Value){POINTER, DO_ADD, IR_U64, {tegu_pe_int(pe, 0)}, .object = object});
}

Object *tegu_pe_host(Pe *pe, Value *address, IrNode *origin, bool is_constant) {
  Object model = {HOST, origin, .address = address, .is_constant = is_constant};
  return tegu_pe_shared_object(pe, model, address, NULL, is_constant);
}

Object *tegu_pe_local(Pe *pe, IrNode *origin, const IrType *type) {
  int64_t count = tegu_pe_numbers(pe, type);
  Object *object = tegu_pe_object(pe, (Object){LOCAL, origin, .first = pe->top});
  object->count = count < 1 ? 1 : count > MAX_ARRAY ? MAX_ARRAY + 1 : (int)count;
  if (count > MAX_ARRAY)
    tegu_pe_obstacle(pe, "it declares an array that is too large for a thread", false);
  if (count > MOST_CELLS_PER_LOCAL || pe->top + object->count > MAX_CELLS ||
      has_hint(pe, origin, HINT_MEMORY)) {
    object->kind = MEMORY;
    tegu_pe_emit(pe, (Value){.op = DO_DECLARE, .object = object});
    return object;
  }
  for (int i = 0; i < object->count; i++, pe->top++) {
    pe->cells[pe->top] = NULL;
    pe->owners[pe->top] = object;
  }
  return object;
}

void tegu_pe_bind(Pe *pe, const IrNode *variable, Object *object) {
  Binding *binding = tegu_pe_take(pe->job, 1, sizeof *binding);
  Object **place = &variable->program->variables[variable->value];
  *binding = (Binding){place, *place, pe->bindings};
  pe->bindings = binding;
  *place = object;
}

void tegu_pe_unbind(Pe *pe, const Binding *kept) {
  for (; pe->bindings != kept; pe->bindings = pe->bindings->next)
    *pe->bindings->variable = pe->bindings->previous;
}

// ---- Pointer arithmetic -------------------------------------------------------------------------

// A known address as a pointer into its object. Anything else is returned as it is.
static Value *resolved(Pe *pe, Value *pointer) {
  if (pointer && pointer->stage == POINTER)
    return pointer;
  pointer = tegu_pe_convert(pe, pointer, IR_U64);
  if (!is_known(pointer))
    return pointer;
  if (pointer->now.integer >> 62 == 1) {
    int64_t address = tegu_pe_pin(pe, pointer);
    for (Object *object = pe->objects; object; object = object->next)
      if (object->number == ((address >> 32) & INT32_MAX / 2))
        return tegu_pe_rebase(pe, tegu_pe_start_of(pe, object), tegu_pe_int(pe, (int32_t)address));
  }
  return tegu_pe_start_of(pe, tegu_pe_host(pe, pointer, NULL, false));
}

static const char lost[] = "it follows a pointer that depends on the point";

typedef struct {
  const IrType *type;
  int member;
  Value *operand;
} Request;

static Value *member_of_choice(Pe *pe, Value *pointer, void *data) {
  const Request *request = data;
  return tegu_pe_member(pe, pointer, request->type, request->member);
}

static Value *element_of_choice(Pe *pe, Value *pointer, void *data) {
  const Request *request = data;
  return tegu_pe_element(pe, pointer, request->type, request->operand);
}

static Value *shifted(Pe *pe, Value *pointer, Value *offset) {
  return tegu_pe_rebase(pe, pointer, tegu_pe_binary(pe, DO_ADD, pointer->in[0], offset));
}

Value *tegu_pe_member(Pe *pe, Value *pointer, const IrType *record, int member) {
  pointer = resolved(pe, pointer);
  if (pointer->stage != POINTER)
    return pointer->items
               ? tegu_pe_dispatch(pe, pointer, member_of_choice, &(Request){record, member, NULL})
               : pointer;
  int64_t offset = 0;
  if (pointer->object->kind == HOST)
    offset = record->child[member]->value;
  else if (record->op == IR_STRUCT)
    for (int i = 0; i < member; i++)
      offset += tegu_pe_numbers(pe, record->child[i]->type);
  return offset ? shifted(pe, pointer, tegu_pe_int(pe, offset)) : pointer;
}

static int64_t stride(Pe *pe, const Value *pointer, const IrType *element) {
  bool in_bytes = pointer->stage != POINTER || pointer->object->kind == HOST;
  return in_bytes ? tegu_pe_bytes(pe, element) : tegu_pe_numbers(pe, element);
}

Value *tegu_pe_element(Pe *pe, Value *pointer, const IrType *element, Value *index) {
  pointer = resolved(pe, pointer);
  if (pointer->stage != POINTER && pointer->items)
    return tegu_pe_dispatch(pe, pointer, element_of_choice, &(Request){element, 0, index});
  index = tegu_pe_convert(pe, tegu_pe_number(pe, index), IR_I32);
  if (is_exactly(index, 0))
    return pointer;
  if (pointer->stage != POINTER || pointer->object->kind == CELL || element->op == IR_FOREIGN)
    return tegu_pe_unknown_number(pe, IR_POINTER, lost);
  return shifted(pe, pointer, tegu_pe_with(pe, DO_MULTIPLY, index, stride(pe, pointer, element)));
}

Value *tegu_pe_distance(Pe *pe, Value *a, Value *b, const IrType *element) {
  a = resolved(pe, a);
  b = resolved(pe, b);
  if (a->stage != POINTER || b->stage != POINTER)
    return tegu_pe_unknown_number(pe, IR_I64, lost);
  Value *difference = tegu_pe_same_base(a, b) ? tegu_pe_binary(pe, DO_SUBTRACT, a->in[0], b->in[0])
                                              : tegu_pe_binary(pe, DO_SUBTRACT, a, b);
  return tegu_pe_with(pe, DO_DIVIDE, tegu_pe_convert(pe, difference, IR_I64),
                      stride(pe, a, element));
}

// Whether the array ends a struct that may have been given more memory than its type asks for.
static bool may_run_on(const IrNode *array) {
  const IrNode *node = array;
  for (; node->kind == IR_MEMBER; node = node->child[0]) {
    const IrType *record = node->child[0]->type;
    if (record->op != IR_UNION && node->value != record->count - 1)
      return false;
  }
  bool is_element = node->kind == IR_INDEX && node->child[0]->type->op == IR_ARRAY;
  return node != array && !is_element;
}

// The bytes from the pointer to the end of the variable or array that holds it; NULL if unknown.
static Value *room_after(Pe *pe, const Value *pointer) {
  const Object *object = pointer->object;
  Value *whole = object->extent;
  if (!whole && object->origin && ir_is_record(object->origin->type))
    whole = tegu_pe_int(pe, object->origin->type->value);
  return whole ? tegu_pe_binary(pe, DO_SUBTRACT, whole, pointer->in[0]) : NULL;
}

// An array on the host is an object of its own, since its extent lets the point index it. A row
// stays part of its matrix, which programs also walk as a whole.
Value *tegu_pe_decay(Pe *pe, Value *pointer, const IrNode *array) {
  const IrType *type = array->type;
  if (pointer->stage != POINTER || pointer->object->kind != HOST || !is_known(pointer->in[0]) ||
      (array->kind == IR_INDEX && pointer->object->extent) || (type->value < 0 && !type->count))
    return pointer;
  Value *extent = may_run_on(array) ? room_after(pe, pointer)
                                    : tegu_pe_with(pe, DO_MULTIPLY, length_of(pe, type),
                                                   tegu_pe_bytes(pe, type->type));
  if (!extent || !is_known(extent))
    return pointer;
  Object model = *pointer->object;
  model.address = tegu_pe_number(pe, pointer);
  model.extent = extent;
  model.of_pointers = type->type->op == IR_POINTER;
  return tegu_pe_start_of(
      pe, tegu_pe_shared_object(pe, model, model.address, extent, model.is_constant));
}

// ---- Locals -------------------------------------------------------------------------------------

static bool is_alive(const Pe *pe, const Object *local) {
  return local->first < pe->top && pe->owners[local->first] == local;
}

static const char stray[] = "it reaches outside a local array";
static const char indexed[] = "it indexes a local array by the point's data";

// The evaluation will start again, with this local in the kernel's memory.
static void need_memory(Pe *pe, Object *local) {
  tegu_pe_emit(pe, (Value){.op = DO_NEED_MEMORY, .object = local});
}

static Value *load_anywhere(Pe *pe, Object *local, Value *offset, IrTypeKind kind) {
  Value **cells = pe->cells + local->first;
  bool all_constant = true, all_alike = true;
  for (int i = 0; i < local->count; i++) {
    all_alike &= cells[i] && cells[i]->type == promoted(kind);
    all_constant &= all_alike && cells[i]->stage == CONSTANT;
  }
  if (all_alike && local->count <= MOST_SELECTED) {
    Value *value = tegu_pe_number(pe, cells[local->count - 1]);
    for (int i = local->count - 2; i >= 0; i--)
      value = tegu_pe_select(pe, tegu_pe_with(pe, DO_EQUAL, offset, i),
                             tegu_pe_number(pe, cells[i]), value);
    return value;
  }
  if (all_constant && kind != IR_POINTER)
    return tegu_pe_look_up(pe, cells, local->count, offset);
  need_memory(pe, local);
  return tegu_pe_unknown_number(pe, kind, indexed);
}

static Value *load_local(Pe *pe, Object *local, Value *offset, IrTypeKind kind) {
  if (!is_alive(pe, local))
    return tegu_pe_unknown_number(pe, kind, stray);
  if (offset->stage != CONSTANT && !(is_known(offset) && kind == IR_POINTER))
    return load_anywhere(pe, local, offset, kind);
  int64_t index = tegu_pe_pin(pe, offset);
  // Out of bounds, it is on a path that the program's own tests never let it take.
  Value *value = index >= 0 && index < local->count ? pe->cells[local->first + index] : NULL;
  if (!value)
    return tegu_pe_constant(pe, promoted(kind), (TeguNumber){0});
  if ((value->type == IR_F64) != (promoted(kind) == IR_F64))
    return tegu_pe_unknown_number(pe, kind, "it reads the bits of a number as another type");
  return value->type == promoted(kind) ? value : tegu_pe_convert(pe, value, kind);
}

static void store_local(Pe *pe, Object *local, Value *offset, Value *value) {
  if (!is_alive(pe, local)) {
    tegu_pe_obstacle(pe, stray, false);
  } else if (offset->stage != CONSTANT) {
    need_memory(pe, local);
    Value *unknown = tegu_pe_unknown_number(pe, value->type, indexed);
    for (int i = 0; i < local->count; i++)
      if (!pe->cells[local->first + i] || pe->cells[local->first + i]->type == value->type)
        pe->cells[local->first + i] = unknown;
  } else if (offset->now.integer >= 0 && offset->now.integer < local->count) {
    pe->cells[local->first + offset->now.integer] = value;
  }
}

// ---- Loading and storing ------------------------------------------------------------------------

static Value *part_of(Pe *pe, Value *pointer, const IrType *type, int index, const IrType **part) {
  *part = ir_is_record(type) ? type->child[index]->type : type->type;
  return ir_is_record(type) ? tegu_pe_member(pe, pointer, type, index)
                            : tegu_pe_element(pe, pointer, *part, tegu_pe_int(pe, index));
}

static int part_count(Pe *pe, const IrType *type) {
  return ir_is_record(type) ? type->count : (int)tegu_pe_length(pe, type);
}

static Value *load_choice(Pe *pe, Value *pointer, void *data) {
  return tegu_pe_load(pe, pointer, ((const Request *)data)->type);
}

static Value *store_choice(Pe *pe, Value *pointer, void *data) {
  const Request *request = data;
  tegu_pe_store(pe, pointer, request->type, request->operand);
  return NULL;
}

static const char foreign[] = "it uses a type that only the host has";

Value *tegu_pe_load(Pe *pe, Value *pointer, const IrType *type) {
  pointer = resolved(pe, pointer);
  if (pointer->stage != POINTER && pointer->items)
    return tegu_pe_dispatch(pe, pointer, load_choice, &(Request){.type = type});
  if (pointer->stage != POINTER) {
    pe->puzzles += pe->wants_body;
    return tegu_pe_unknown(pe, type, pointer->op == DO_UNKNOWN ? pointer->text : lost);
  }
  if (type->op == IR_ARRAY || ir_is_record(type)) {
    Value *value = tegu_pe_aggregate(pe, part_count(pe, type));
    for (int i = 0; i < value->count; i++) {
      const IrType *part;
      Value *place = part_of(pe, pointer, type, i, &part);
      value->items[i] = tegu_pe_load(pe, place, part);
    }
    return value;
  }
  Object *object = pointer->object;
  if (type->op > IR_POINTER)
    return tegu_pe_unknown(pe, type, foreign);
  if (object->kind == LOCAL)
    return load_local(pe, object, pointer->in[0], type->op);
  if (object->kind == HOST)
    return tegu_pe_load_host(pe, object, pointer->in[0], type);
  if (object->kind == CELL)
    return tegu_pe_access(pe, object, NULL);
  if (object->kind == TOTAL && is_binned(pe))
    return tegu_pe_load_bin(pe, object, pointer->in[0], type);
  return tegu_pe_intern(pe, (Value){VARYING, DO_FETCH, promoted(type->op), .in = {pointer->in[0]},
                                    .detail = pe->writes, .object = object});
}

static void store_parts(Pe *pe, Value *pointer, const IrType *type, Value *value) {
  if (!value || value->stage != AGGREGATE)
    value = tegu_pe_unknown(pe, type, foreign);
  for (int i = 0; i < value->count && i < part_count(pe, type); i++) {
    const IrType *part;
    Value *place = part_of(pe, pointer, type, i, &part);
    // Of a union's members, only the one that was assigned has a value.
    if (type->op != IR_UNION || !value->items[i] || value->items[i]->op != DO_UNKNOWN)
      tegu_pe_store(pe, place, part, value->items[i]);
  }
}

void tegu_pe_store(Pe *pe, Value *pointer, const IrType *type, Value *value) {
  pointer = resolved(pe, pointer);
  if (pointer->stage != POINTER && pointer->items) {
    tegu_pe_dispatch(pe, pointer, store_choice, &(Request){type, 0, value});
  } else if (pointer->stage != POINTER) {
    pe->puzzles += pe->wants_body;
    pe->stores_anywhere = true;
    tegu_pe_obstacle(pe, pointer->op == DO_UNKNOWN ? pointer->text : lost, false);
  } else if (is_binned(pe) && type->op <= IR_F64 &&
             (pointer->object->kind == HOST || pointer->object->kind == TOTAL)) {
    tegu_pe_store_bin(pe, pointer->object, pointer->in[0], type, value);
  } else if (pointer->object->kind == HOST) {
    tegu_pe_store_host(pe, pointer->object, pointer->in[0], tegu_pe_bytes(pe, type));
  } else if (pointer->object->is_constant) {
    tegu_pe_obstacle(
        pe,
        tegu_pe_format(pe, "it changes the static variable '%s'", pointer->object->origin->text),
        false);
  } else if (type->op == IR_ARRAY || ir_is_record(type)) {
    store_parts(pe, pointer, type, value);
  } else if (pointer->object->kind == LOCAL) {
    store_local(pe, pointer->object, pointer->in[0],
                type->op > IR_POINTER                ? tegu_pe_unknown(pe, type, foreign)
                : value && value->stage != AGGREGATE ? value
                                                     : tegu_pe_number(pe, value));
  } else if (pointer->object->kind == CELL) {
    tegu_pe_access(pe, pointer->object, tegu_pe_convert(pe, value, IR_F64));
  } else {
    value = tegu_pe_number(pe, value);
    tegu_pe_emit(pe,
                 (Value){.op = DO_PUT, .in = {pointer->in[0], value}, .object = pointer->object});
    pe->writes++;
  }
}

// Code that cannot be seen may have written anything through this pointer.
void tegu_pe_clobber(Pe *pe, Value *pointer, const char *reason) {
  if (pointer->stage != POINTER)
    return;
  Object *object = pointer->object;
  if (object->kind == LOCAL && is_alive(pe, object)) {
    for (Value **cell = pe->cells + object->first; cell < pe->cells + object->first + object->count;
         cell++)
      *cell = tegu_pe_unknown_number(pe, *cell ? (*cell)->type : IR_F64, reason);
  } else if (object->kind == HOST && !object->is_constant) {
    tegu_pe_store_host(pe, object, pointer->in[0],
                       is_sieve(pe) && object->extent ? object->extent->now.integer : 1);
  } else if (object->kind == CELL) {
    tegu_pe_access(pe, object, tegu_pe_access(pe, object, NULL));
  }
}
