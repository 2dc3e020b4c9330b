// Declarations of fields, constants and attributes, `new`, and lists of fields.
#include "ast/parse/parser.h"

bool is_handle(const Type *type) {
  return type_role(type) >= ROLE_SCALAR && type_role(type) <= ROLE_TENSOR;
}

void add_setup(Parser *p, Range statement) {
  Range *kept = arena_take(p->arena, sizeof *kept);
  *kept = statement;
  list_push(p->arena, &p->setup, kept);
}

Range skip_value(Parser *p) {
  Range value = {p->at, p->at};
  while (p->at < p->end && !is(p->at, ",") && !is(p->at, ";"))
    value.end = p->at = after(p->at);
  if (range_length(value) == 0)
    fail_expected(p, "a value");
  return value;
}

static const char *constructor(const Type *type) {
  if (type_role(type) == ROLE_SCALAR)
    return type->is_vertex ? "tegu_new_vertex_scalar" : "tegu_new_scalar";
  if (type_role(type) == ROLE_VECTOR)
    return type->is_face ? "tegu_new_face_vector" : "tegu_new_vector";
  return type->is_symmetric ? "tegu_new_symmetric_tensor" : "tegu_new_tensor";
}

static int component_count(const Parser *p, Role role) {
  int dimension = p->options->dimension;
  return role == ROLE_SCALAR ? 1 : role == ROLE_VECTOR ? dimension : dimension * dimension;
}

static void check_room(Parser *p, const Token *at, int used, const char *limit, const char *what) {
  int64_t room = core_symbol(p, at, limit)->value;
  if (used > room)
    fail_at(p, at, "the program declares more than %d %s", (int)room, what);
}

static void declare_with(Parser *p, Range declaration) {
  Range resumed = enter(p, declaration);
  parse_declaration(p);
  leave(p, resumed);
}

// ---- Fields

// The order in which tegu_new() numbers components: a symmetric tensor has its diagonal first.
static int component_number(const Parser *p, const Type *type, int component) {
  int dimension = p->options->dimension, row = component / dimension,
      column = component % dimension;
  if (!type->is_symmetric)
    return component;
  return row == column ? row : dimension + row + column - 1;
}

static void declare_global_field(Parser *p, const Specifiers *specifiers, Token *name, Type *type) {
  Tokens tokens = {0};
  int count = 0;
  add_quoted(p, &tokens, name, "%s %T %R = {", specifiers->storage, type, single(name));
  for (int component = 0; component < component_count(p, type_role(type)); component++) {
    int number = component_number(p, type, component);
    add_quoted(p, &tokens, name, "%d,", p->fields + number);
    count = number < count ? count : number + 1;
  }
  add_quoted(p, &tokens, name, "};");
  check_room(p, name, p->fields += count, "TEGU_MAX_FIELDS", "fields");
  const Symbol *known = lookup(p, name->name);
  if (known && known->initializer)
    fail_at(p, name, "'%s' is already declared, at %s:%d: choose another name", known->name,
            known->place.file, known->place.line);
  declare_with(p, finish(p, &tokens, name));
  add_setup(p, quote(p, name, "%s(\"%s\", 1);", constructor(type), name->name->chars));
}

// The attribute that deletes a field however its block is left.
static Range cleanup(Parser *p, const Token *at, const Type *type) {
  Role role = type_role(type);
  if (!name_of(p, arena_format(p->arena, "tegu_end_field_%d", role))->binding)
    parse_on_the_side(
        p,
        quote(p, at,
              "static void tegu_end_field_%d (const %T *field) {"
              "  if (*(const int *) field >= 0) tegu_delete (field, sizeof *field); }",
              role, core_type(p, at, role)),
        (Context){0});
  return quote(p, at, "__attribute__((cleanup(tegu_end_field_%d)))", role);
}

static void declare_local_field(Parser *p, Token *name, Type *type) {
  if (p->context.loop)
    fail_at(p, name, "a field cannot be made in a grid loop: declare '%s' before it",
            name->name->chars);
  declare_with(p, quote(p, name, "%T %R %R = %s(\"%s\", 1);", type, single(name),
                        cleanup(p, name, type), constructor(type), name->name->chars));
  struct Usage *usage = &lookup(p, name->name)->usage;
  usage->is_local_field = usage->may_be_unused = true;
}

// "=" "automatic" "(" handle ")"
static void declare_automatic(Parser *p, Token *name, Type *type) {
  static const char *const first_index[] = {"", ".i", ".x.i", ".x.x.i"};
  p->at += 2;
  Range given = expect_group(p, "(");
  if (range_length(given) == 0) {
    declare_local_field(p, name, type);
    return;
  }
  Range lacking = quote(p, name, "tegu_lacks_%d", p->serial++);
  statements_of(p, quote(p, name,
                         "const int %R = (%R)%s <= 0; %T %R = %R ? %s(\"%s\", 1) : (%R);"
                         "%T tegu_owned_%d %R = %R ? %R : (%T){-1};",
                         lacking, given, first_index[type_role(type)], type, single(name), lacking,
                         constructor(type), name->name->chars, given, type, p->serial++,
                         cleanup(p, name, type), lacking, single(name), type));
}

// new = "new" specifiers ("[" layers "]")?
Node *parse_new(Parser *p) {
  const Token *at = peek(p);
  if (!is(at, "new") || !starts_type(p, 1) || lookup(p, at->name))
    return NULL;
  take_token(p);
  const Type *type = parse_specifiers(p).type;
  if (!is_handle(type))
    fail_at(p, at, "'new' makes fields alone: use malloc() for a '%s'", type_text(p, type));
  if (!p->context.block)
    fail_at(p, at, "'new' can only be used in a function: write 'scalar f[];' here");
  Range layers = is(peek(p), "[") ? expect_group(p, "[") : quote(p, at, "1");
  Text name = {.arena = p->arena};
  text_add_quoted(&name, p->target ? p->target : "new");
  return expression_of(p, quote(p, at, "%s(%s, %R)", constructor(type), name.chars, layers));
}

// ---- Constants

// Adds a call that makes each component, with its part of `value`. A missing part is zero.
static void add_constants(Parser *p, Tokens *out, const Token *at, Role role, Range value) {
  bool is_braced = range_length(value) > 0 && is(value.begin, "{");
  List parts = is_braced ? range_split(p->arena, inside(value.begin), ",") : (List){0};
  for (int part = 0; part < (role == ROLE_SCALAR ? 1 : p->options->dimension); part++) {
    Range given = part < parts.count ? *(Range *)parts.items[part] : (Range){0};
    if (!is_braced && range_length(value) > 0)
      given = role == ROLE_SCALAR ? value : quote(p, at, "(%R).%s", value, &"x\0y\0z"[2 * part]);
    if (role > ROLE_SCALAR)
      add_constants(p, out, at, role - 1, given);
    else
      add_quoted(p, out, at, given.begin ? "tegu_constant(%d, %R)," : "tegu_constant(%d, 0),",
                 p->slots++, given);
  }
  check_room(p, at, p->slots, "TEGU_MAX_CONSTANTS", "constant fields");
}

static Range constant_field(Parser *p, Type *type) {
  const Token *at = peek(p);
  Tokens tokens = {0};
  add_quoted(p, &tokens, at, type_role(type) == ROLE_SCALAR ? "(" : "(%T){", type);
  add_constants(p, &tokens, at, type_role(type), skip_value(p));
  tokens.count--;
  add_quoted(p, &tokens, at, type_role(type) == ROLE_SCALAR ? ")" : "}");
  return finish(p, &tokens, at);
}

// constant-field = assignment | "{" constant-field,* "}"
Node *parse_constant_field(Parser *p, Type *type) {
  return expression_of(p, constant_field(p, type));
}

static void declare_constant(Parser *p, const Specifiers *specifiers, Token *name, Type *declared) {
  Type *type = type_copy(p->arena, declared);
  type->is_const = false;
  int first = p->slots;
  Range value = constant_field(p, type);
  if (p->context.block) {
    declare_with(p, quote(p, name, "%T %R = %R;", type, single(name), value));
    return;
  }
  Tokens tokens = {0};
  add_quoted(p, &tokens, name, "%s %T %R = {", specifiers->storage, type, single(name));
  for (int slot = first; slot < p->slots; slot++)
    add_quoted(p, &tokens, name, "TEGU_MAX_FIELDS + %d,", slot);
  add_quoted(p, &tokens, name, "};");
  declare_with(p, finish(p, &tokens, name));
  add_setup(p, quote(p, name, "(void) %R;", value));
}

// Whether the value after `=` starts with a field, which makes `const scalar a[]` a C array.
static bool lists_fields(Parser *p) {
  const Token *first = peek_at(p, 2);
  const Symbol *symbol = is_identifier(first) ? lookup(p, first->name) : NULL;
  return is(peek_at(p, 1), "{") && symbol && is_handle(symbol->type);
}

// field-declaration = identifier "[" "]" ("=" constant-field)?
//                   | identifier "=" "automatic" "(" field? ")"
bool parse_field_declaration(Parser *p, const Specifiers *specifiers, Token *name, Type *type) {
  if (is_handle(type) && p->context.block && is(peek(p), "=") && is(peek_at(p, 1), "automatic")) {
    declare_automatic(p, name, type);
    return true;
  }
  if (type->kind != TYPE_ARRAY || type->length_node || type->spelling || !is_handle(type->base) ||
      specifiers->is_typedef)
    return false;
  Type *handle = type->base;
  if (is(peek(p), "=")) {
    if (lists_fields(p) || (is(peek_at(p, 1), "{") && !handle->is_const && !handle->maybe_constant))
      return false;
    if (!handle->is_const && !handle->maybe_constant)
      fail_at(p, name,
              "a field cannot be given a value here: set it in a foreach() loop, or make "
              "it 'const'");
    take_token(p);
    declare_constant(p, specifiers, name, handle);
  } else if (specifiers->is_extern)
    declare_with(p, quote(p, name, "extern %T %R;", handle, single(name)));
  else if (p->context.block)
    declare_local_field(p, name, handle);
  else
    declare_global_field(p, specifiers, name, handle);
  return true;
}

// ---- Lists

static void add_flattened(Parser *p, Node *braces, Node *field, Role role) {
  if (type_role(field->type) == role) {
    add_entry(p, braces, braces->integer, field);
    return;
  }
  EACH(Member, member, field->type->record->members)
    add_flattened(p, braces, make_member(p, field->place, node_copy(p->arena, field), member->name),
                  role);
}

// list = "{" field,* "}"
Node *parse_field_list(Parser *p, Type *element) {
  const Token *at = peek(p);
  List pieces = range_split(p->arena, expect_group(p, "{"), ","), fields = {0};
  Role lowest = pieces.count ? ROLE_TENSOR : ROLE_SCALAR;
  nest(p);
  EACH(Range, piece, pieces) {
    Node *field = value_of(p, *piece, element);
    if (pieces.count == 1 && (field->type->kind == TYPE_POINTER || field->kind == NODE_INTEGER)) {
      p->nesting--;
      return field; // a pointer in braces, as C allows
    }
    if (!is_handle(field->type) || (element && type_role(field->type) < type_role(element)))
      fail_at(p, piece->begin, "a list of %ss cannot hold a '%s'",
              element ? type_text(p, element) : "field", type_text(p, field->type));
    lowest = type_role(field->type) < lowest ? type_role(field->type) : lowest;
    list_push(p->arena, &fields, field);
  }
  p->nesting--;
  Role role = element ? type_role(element) : lowest;
  Type *array = type_derived(p->arena, TYPE_ARRAY, core_type(p, at, role));
  Node *braces = new_node(p, NODE_BRACES, at);
  EACH(Node, field, fields)
    add_flattened(p, braces, field, role);
  add_entry(p, braces, braces->integer, value_of(p, quote(p, at, "{-1}"), array->base)->a);
  array->length = braces->integer;
  return make_literal(p, finished(p, braces, array));
}

// ---- Attributes

static void add_attributes(Parser *p, Symbol *table, const Record *record) {
  EACH(Member, member, record->members)
    if (!member->name && member->type->record)
      add_attributes(p, table, member->type->record);
    else if (member->name && !name_of(p, member->name)->attribute_table)
      name_of(p, member->name)->attribute_table = table;
}

// attribute-block = "attribute" "{" members* "}"
bool parse_attribute_block(Parser *p) {
  Token *at = peek(p);
  if (!is(at, "attribute") || !is(peek_at(p, 1), "{"))
    return false;
  take_token(p);
  Range members = expect_group(p, "{");
  if (at->is_read)
    return true;
  at->is_read = true;
  Range table = quote(p, at, "tegu_attributes_%d", p->serial++);
  declare_with(p, quote(p, at, "static struct {%R} %R[TEGU_MAX_HANDLES];", members, table));
  Symbol *symbol = lookup(p, table.begin->name);
  add_attributes(p, symbol, symbol->type->base->record);
  add_setup(p, quote(p, at, "tegu_attributes_add(%R, sizeof *%R);", table, table));
  return true;
}
