// Initializers. The result has every inner brace spelled out and every entry numbered.
#include "ast/parse/parser.h"

enum { MAX_RANGE = 1 << 16 };

int find_member(const Record *record, const char *name, int *path, int room) {
  EACH(Member, member, record->members) {
    *path = member_at;
    if (member->name &&
        (member->name == name || (*member->name == *name && !strcmp(member->name, name))))
      return 1;
    if (!member->name && member->type->record && room > 1) {
      int length = find_member(member->type->record, name, path + 1, room - 1);
      if (length)
        return length + 1;
    }
  }
  return 0;
}

static bool is_aggregate(const Type *type) {
  return type->kind == TYPE_ARRAY || type->record;
}

static Node *new_braces(Parser *p, Type *type) {
  Node *braces = new_node(p, NODE_BRACES, peek(p));
  braces->type = type;
  return braces;
}

// NULL past the end.
static Type *entry_type(const Type *type, int64_t number) {
  if (type->kind == TYPE_ARRAY)
    return type->length < 0 || number < type->length ? type->base : NULL;
  const List *members = &type->record->members;
  return number < members->count ? ((Member *)members->items[number])->type : NULL;
}

static int64_t skip_padding(const Type *type, int64_t number) {
  for (; type->record && number < type->record->members.count; number++) {
    const Member *member = type->record->members.items[number];
    if (member->name || !member->bits)
      break;
  }
  return number;
}

static int64_t next_number(const Type *type, int64_t number) {
  return type->kind == TYPE_UNION ? type->record->members.count : skip_padding(type, number + 1);
}

static Node *inner_braces(Parser *p, Node *braces, int64_t number, Type *type) {
  for (int at = braces->list.count - 1; at >= 0 && number < braces->integer; at--) {
    Node *entry = braces->list.items[at];
    if (entry->integer == number && entry->a->kind == NODE_BRACES)
      return entry->a;
  }
  Node *inner = new_braces(p, type);
  add_entry(p, braces, number, inner);
  return inner;
}

static bool at_designator(Parser *p) {
  return is(peek(p), ".") || is(peek(p), "[");
}

static void fill_entry(Parser *p, Node *braces, int64_t number, Node *value);

// Takes the following values for an aggregate whose own braces were left out, until it is full.
static void fill_rest(Parser *p, Node *braces, int64_t number) {
  for (; entry_type(braces->type, number); number = next_number(braces->type, number)) {
    const Token *next = peek_at(p, 1);
    if (!is(peek(p), ",") || next->kind == TOKEN_END || is(next, ".") || is(next, "["))
      return;
    take_token(p);
    fill_entry(p, braces, number, NULL);
  }
}

static bool is_whole_value(const Type *type, const Node *value) {
  if (type->kind == TYPE_ARRAY)
    return value->kind == NODE_STRING && type_is_integer(type->base);
  return !type->record || type->record == value->type->record;
}

// `value` is what has already been read for it, or NULL.
static void fill_entry(Parser *p, Node *braces, int64_t number, Node *value) {
  Type *type = entry_type(braces->type, number);
  if (!value && is(peek(p), "{")) {
    add_entry(p, braces, number, parse_initializer(p, type));
    return;
  }
  value = value ? value : parse_assignment(p);
  int64_t first = skip_padding(type, 0);
  if (is_whole_value(type, value) || !entry_type(type, first)) {
    check_assignable(p, type, value);
    add_entry(p, braces, number, value);
    return;
  }
  Node *inner = inner_braces(p, braces, number, type);
  nest(p);
  fill_entry(p, inner, first, value);
  fill_rest(p, inner, next_number(type, first));
  p->nesting--;
}

static int64_t parse_designated(Parser *p, Node *braces);

// Goes on from a designator that chose the members in `path`, one inside the other.
static void fill_path(Parser *p, Node *braces, const int *path, int length) {
  Type *type = entry_type(braces->type, *path);
  if (length == 1 && !at_designator(p)) {
    expect(p, "=");
    fill_entry(p, braces, *path, NULL);
    return;
  }
  if (!is_aggregate(type))
    fail_expected(p, "'='");
  Node *inner = inner_braces(p, braces, *path, type);
  nest(p);
  if (length > 1)
    fill_path(p, inner, path + 1, length - 1);
  fill_rest(p, inner, next_number(type, length > 1 ? path[1] : parse_designated(p, inner)));
  p->nesting--;
}

// element-designator = "[" constant ("..." constant)? "]"
static int64_t parse_element_designator(Parser *p, Node *braces) {
  const Token *at = peek(p);
  Range resumed = enter(p, expect_group(p, "["));
  int64_t first = parse_constant(p), last = consume(p, "...") ? parse_constant(p) : first;
  leave(p, resumed);
  if (braces->type->kind != TYPE_ARRAY || first < 0 || last < first || last >= INT32_MAX ||
      last - first > MAX_RANGE || !entry_type(braces->type, last))
    fail_at(p, at, "'%s' has no such element", type_text(p, braces->type));
  Token *value = p->at;
  for (int number = (int)first; number <= last; number++) {
    p->at = value;
    fill_path(p, braces, &number, 1);
  }
  return last;
}

// designated = ("." identifier | element-designator)+ "=" initializer
// Returns the number of the entry that it filled.
static int64_t parse_designated(Parser *p, Node *braces) {
  if (!consume(p, "."))
    return parse_element_designator(p, braces);
  const Token *name = expect_identifier(p);
  const Record *record = braces->type->record;
  int path[MAX_MEMBER_PATH];
  int length = record ? find_member(record, name->name->chars, path, MAX_MEMBER_PATH) : 0;
  if (!length)
    fail_at(p, name, "'%s' has no member '%s'", type_text(p, braces->type), name->name->chars);
  fill_path(p, braces, path, length);
  return path[0];
}

static void skip_excess(Parser *p, const Type *type) {
  if (!is_handle(type)) // programs for any dimension give three components
    unit_warn(p->unit, place_of(peek(p)), "too many values for '%s'", type_text(p, type));
  while (p->at < p->end && !is(p->at, ","))
    p->at = after(p->at);
}

// aggregate = (designated | initializer),*
static Node *parse_aggregate(Parser *p, Type *type) {
  Node *braces = new_braces(p, type);
  if (type->record && !type->record->complete)
    fail_at(p, peek(p), "'%s' is not defined yet", type_text(p, type));
  for (int64_t number = skip_padding(type, 0); p->at < p->end; number = next_number(type, number)) {
    if (at_designator(p))
      number = parse_designated(p, braces);
    else if (entry_type(type, number))
      fill_entry(p, braces, number, NULL);
    else
      skip_excess(p, type);
    if (p->at < p->end)
      expect(p, ",");
  }
  if (type->kind == TYPE_ARRAY && type->length < 0 && !type->length_node) {
    braces->type = type_copy(p->arena, type);
    braces->type->length = braces->integer;
  }
  return finished(p, braces, braces->type);
}

// braced-value = initializer,*
// A number or pointer in braces, or a value of a type that only the system compiler knows.
static Node *parse_braced_value(Parser *p, Type *type) {
  if (p->at >= p->end)
    return make_integer(p, place_of(peek(p)), 0);
  if (type->kind != TYPE_UNKNOWN) {
    Node *value = parse_initializer(p, type);
    consume(p, ",");
    return value;
  }
  Node *node = new_node(p, NODE_OPAQUE, peek(p));
  Text text = {.arena = p->arena};
  do {
    list_push(p->arena, &node->list, parse_initializer(p, type));
    text_add(&text, "$,");
  } while (consume(p, ",") && p->at < p->end);
  node->text = arena_format(p->arena, "{%s}", text.chars);
  return finished(p, node, type);
}

static bool is_braced_string(Parser *p, const Type *type) {
  return type->kind == TYPE_ARRAY && type_is_integer(type->base) && peek(p)->kind == TOKEN_STRING;
}

// initializer = assignment | list | "{" (aggregate | braced-value) "}"
Node *parse_initializer(Parser *p, Type *type) {
  if (!is(peek(p), "{")) {
    Node *value = parse_assignment(p);
    check_assignable(p, type, value);
    return value;
  }
  if (type->kind == TYPE_POINTER && is_handle(type->base))
    return parse_field_list(p, type->base);
  Range resumed = enter(p, expect_group(p, "{"));
  nest(p);
  Node *value = is_aggregate(type) && !is_braced_string(p, type) ? parse_aggregate(p, type)
                                                                 : parse_braced_value(p, type);
  p->nesting--;
  leave(p, resumed);
  return value;
}

// The braces that a file-scope handle, or a component of one, starts with; else NULL.
static const Node *known_handle(const Node *node) {
  const Node *value = NULL;
  if (node->kind == NODE_NAME && node->symbol && node->symbol->is_global)
    value = node->symbol->initializer;
  else if (node->kind == NODE_LITERAL)
    value = node->a;
  else if (node->kind == NODE_MEMBER && is_handle(node->a->type)) {
    const Node *whole = known_handle(node->a);
    for (int at = 0; whole && at < whole->list.count; at++) {
      const Node *entry = whole->list.items[at];
      value = entry->integer == node->integer ? entry->a : value;
    }
  }
  return value && value->kind == NODE_BRACES ? value : NULL;
}

static void fold_child(Node *node, void *parser) {
  fold_handles(parser, node);
}

void fold_handles(Parser *p, Node *node) {
  const Node *known = is_handle(node->type) ? known_handle(node) : NULL;
  if (known) {
    Place place = node->place;
    *node = *node_copy(p->arena, known);
    node->place = place;
  }
  if (node->kind == NODE_BRACES || node->kind == NODE_ENTRY || node->kind == NODE_LITERAL ||
      node->kind == NODE_CAST)
    node_each_child(node, fold_child, p);
}
