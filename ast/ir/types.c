// The table of types, with the host's layout of each record.
#include "ast/ir/encoder.h"

typedef struct {
  int64_t size, alignment; // the size is negative if only the system compiler knows it
} Layout;

static int64_t round_up(int64_t bytes, int64_t alignment) {
  return (bytes + alignment - 1) / alignment * alignment;
}

static Layout layout_of(const Type *type);

// Places one more member, and returns its offset.
static int64_t place_member(Layout *record, bool is_union, Layout member) {
  int64_t offset = is_union ? 0 : round_up(record->size, member.alignment);
  if (offset + member.size > record->size)
    record->size = offset + member.size;
  if (member.alignment > record->alignment)
    record->alignment = member.alignment;
  return offset;
}

static Layout record_layout(const Record *record) {
  Layout unknown = {-1, 1}, layout = {0, 1};
  if (!record->complete || record->attributes)
    return unknown;
  EACH(Member, member, record->members) {
    Layout inner = layout_of(member->type);
    if (member->bits || member->attributes || inner.size < 0)
      return unknown;
    place_member(&layout, record->is_union, inner);
  }
  layout.size = round_up(layout.size, layout.alignment);
  return layout;
}

static Layout layout_of(const Type *type) {
  if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION)
    return record_layout(type->record);
  if (type->kind == TYPE_ARRAY) {
    Layout layout = layout_of(type->base);
    if (layout.size > 0)
      layout.size *= type->length < 0 ? 0 : type->length;
    return layout;
  }
  int64_t size = type_size(type);
  return (Layout){size, size > 0 ? size : 1};
}

bool ir_type_is_foreign(const Type *type) {
  if (!type || type->kind == TYPE_UNKNOWN)
    return true;
  return (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION) && layout_of(type).size < 0;
}

static IrTypeKind kind_of(const Type *type) {
  static const IrTypeKind kinds[] = {
      [TYPE_VOID] = IR_VOID,       [TYPE_BOOL] = IR_BOOL,       [TYPE_CHAR] = IR_I8,
      [TYPE_SHORT] = IR_I16,       [TYPE_INT] = IR_I32,         [TYPE_LONG] = IR_I64,
      [TYPE_LONG_LONG] = IR_I64,   [TYPE_FLOAT] = IR_F32,       [TYPE_DOUBLE] = IR_F64,
      [TYPE_LONG_DOUBLE] = IR_F80, [TYPE_POINTER] = IR_POINTER, [TYPE_ARRAY] = IR_ARRAY,
      [TYPE_FUNCTION] = IR_CODE,   [TYPE_STRUCT] = IR_STRUCT,   [TYPE_UNION] = IR_UNION};
  if (ir_type_is_foreign(type))
    return IR_FOREIGN;
  IrTypeKind kind = kinds[type->kind];
  return kind >= IR_I8 && kind <= IR_I64 && type->is_unsigned ? kind + 1 : kind;
}

// A record gets its index before its members do, since they may point back to it.
static int record_type(Ir *ir, const Type *type) {
  Record *record = type->record;
  if (record->mark)
    return record->mark - 1;
  Text *out = ir_new_text(ir, &ir->types);
  record->mark = ir->types.count;
  IrRole role = record->role == ROLE_POINT ? IR_POINT : record->role ? IR_HANDLE : IR_PLAIN;
  text_add(out, "(%do%dv%lldx%d", IR_TYPE, kind_of(type), (long long)layout_of(type).size, role);
  Layout layout = {0, 1};
  EACH(Member, member, record->members) {
    int64_t offset = place_member(&layout, record->is_union, layout_of(member->type));
    int member_type = ir_type(ir, member->type);
    text_add(out, "(%dt%dv%lld", IR_MEMBER, member_type, (long long)offset);
    if (role == IR_POINT && member->name)
      ir_write_string(out, member->name);
    text_add(out, ")");
  }
  text_add(out, ")");
  return record->mark - 1;
}

static void find_changed_parameter(Node *node, void *found) {
  const Symbol *named = node->kind == NODE_NAME ? node->symbol : NULL;
  *(bool *)found |= named && named->is_parameter && (named->is_assigned || named->address_taken);
  node_each_child(node, find_changed_parameter, found);
}

// In `void f (int n, double a[n][n])`, a's rows keep their length when n changes.
static void write_length(Ir *ir, Text *out, Node *length) {
  bool is_lost = false;
  find_changed_parameter(length, &is_lost);
  Node unknown = {NODE_OPAQUE, .place = length->place, .type = length->type};
  ir_write_node(ir, out, is_lost ? &unknown : length, (Place){0});
}

int ir_type(Ir *ir, const Type *type) {
  IrTypeKind kind = kind_of(type);
  if (kind == IR_STRUCT || kind == IR_UNION)
    return record_type(ir, type);
  Text text = {.arena = ir->arena};
  int base = kind == IR_POINTER || kind == IR_ARRAY ? ir_type(ir, type->base) : 0;
  int64_t value = kind == IR_ARRAY ? type->length : kind <= IR_POINTER ? type_size(type) : 1;
  text_add(&text, "(%do%dt%dv%lld", IR_TYPE, kind, base, (long long)value);
  if (kind == IR_ARRAY && type->length < 0 && type->length_node)
    write_length(ir, &text, type->length_node);
  text_add(&text, ")");
  for (int index = 0; index < ir->types.count; index++) {
    const Text *known = ir->types.items[index];
    if (known->length == text.length && !strcmp(known->chars, text.chars))
      return index;
  }
  *ir_new_text(ir, &ir->types) = text;
  return ir->types.count - 1;
}
