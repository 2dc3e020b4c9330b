// C's types: their sizes and conversions.
#include "ast/tree/ast.h"

#define BOTH_SIGNS(name) [name] = {{.kind = name}, {.kind = name, .is_unsigned = true}}

Type *type_basic(TypeKind kind, bool is_unsigned) {
  static Type basic[][2] = {
      BOTH_SIGNS(TYPE_UNKNOWN), BOTH_SIGNS(TYPE_VOID),       BOTH_SIGNS(TYPE_BOOL),
      BOTH_SIGNS(TYPE_CHAR),    BOTH_SIGNS(TYPE_SHORT),      BOTH_SIGNS(TYPE_INT),
      BOTH_SIGNS(TYPE_LONG),    BOTH_SIGNS(TYPE_LONG_LONG),  BOTH_SIGNS(TYPE_FLOAT),
      BOTH_SIGNS(TYPE_DOUBLE),  BOTH_SIGNS(TYPE_LONG_DOUBLE)};
  return &basic[kind][is_unsigned];
}

bool type_is_integer(const Type *type) {
  return type->kind >= TYPE_BOOL && type->kind <= TYPE_LONG_LONG;
}

bool type_is_number(const Type *type) {
  return type->kind >= TYPE_BOOL && type->kind <= TYPE_LONG_DOUBLE;
}

Role type_role(const Type *type) {
  return type->record ? type->record->role : ROLE_NONE;
}

static const int64_t MAX_SIZE = (int64_t)1 << 48;

int64_t type_size(const Type *type) {
  static const int sizes[] = {[TYPE_UNKNOWN] = -1,
                              [TYPE_VOID] = -1,
                              [TYPE_BOOL] = sizeof(bool),
                              [TYPE_CHAR] = sizeof(char),
                              [TYPE_SHORT] = sizeof(short),
                              [TYPE_INT] = sizeof(int),
                              [TYPE_LONG] = sizeof(long),
                              [TYPE_LONG_LONG] = sizeof(long long),
                              [TYPE_FLOAT] = sizeof(float),
                              [TYPE_DOUBLE] = sizeof(double),
                              [TYPE_LONG_DOUBLE] = sizeof(long double),
                              [TYPE_POINTER] = sizeof(void *),
                              [TYPE_FUNCTION] = -1};
  if (type->record)
    return type->record->complete ? type->record->size : -1;
  if (type->kind != TYPE_ARRAY)
    return sizes[type->kind];
  int64_t element = type_size(type->base);
  if (element < 0 || type->length < 0 || (element && type->length > MAX_SIZE / element))
    return -1;
  return element * type->length;
}

static int64_t type_alignment(const Type *type) {
  while (type->kind == TYPE_ARRAY)
    type = type->base;
  return type->record ? type->record->alignment : type_size(type);
}

static int64_t round_up(int64_t size, int64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

void record_lay_out(Record *record) {
  int64_t size = 0, alignment = 1;
  record->size = record->alignment = -1;
  if (record->attributes)
    return;
  EACH(Member, member, record->members) {
    int64_t bytes = type_size(member->type), aligned = type_alignment(member->type);
    if (bytes < 0 || aligned < 1 || member->bits || member->attributes || size > MAX_SIZE)
      return;
    int64_t end = record->is_union ? bytes : round_up(size, aligned) + bytes;
    const Type *numbers = type_numbers(member->type);
    bool is_alike =
        !member_at || (numbers && record->numbers && numbers->kind == record->numbers->kind &&
                       numbers->is_unsigned == record->numbers->is_unsigned);
    record->numbers = is_alike ? numbers : NULL;
    size = end > size ? end : size;
    alignment = aligned > alignment ? aligned : alignment;
  }
  record->size = round_up(size, alignment);
  record->alignment = alignment;
}

Type *type_copy(Arena *arena, const Type *type) {
  Type *copy = arena_take(arena, sizeof *copy);
  *copy = *type;
  return copy;
}

Type *type_derived(Arena *arena, TypeKind kind, Type *base) {
  return type_copy(arena, &(Type){.kind = kind, .base = base, .length = -1});
}

Type *type_decayed(Arena *arena, Type *type) {
  if (type->kind == TYPE_ARRAY)
    return type_derived(arena, TYPE_POINTER, type->base);
  return type->kind == TYPE_FUNCTION ? type_derived(arena, TYPE_POINTER, type) : type;
}

Type *type_promoted(Type *type) {
  if (!type_is_number(type))
    return type_basic(TYPE_UNKNOWN, false);
  return type->kind < TYPE_INT ? type_basic(TYPE_INT, false)
                               : type_basic(type->kind, type->is_unsigned);
}

Type *type_common(Type *a, Type *b) {
  a = type_promoted(a);
  b = type_promoted(b);
  if (a->kind == TYPE_UNKNOWN || b->kind == TYPE_UNKNOWN)
    return type_basic(TYPE_UNKNOWN, false);
  Type *higher = a->kind >= b->kind ? a : b, *lower = higher == a ? b : a;
  if (type_is_integer(higher) && lower->is_unsigned && type_size(lower) == type_size(higher))
    return type_basic(higher->kind, true);
  return higher;
}

const Type *type_numbers(const Type *type) {
  while (type->kind == TYPE_ARRAY && type->length > 0)
    type = type->base;
  if (type->kind == TYPE_STRUCT)
    return type_size(type) > 0 && !type->record->role ? type->record->numbers : NULL;
  return type_is_number(type) && type->kind != TYPE_LONG_DOUBLE ? type : NULL;
}
