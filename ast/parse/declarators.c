// Declarators: what turns a base type into pointers, arrays and functions.
#include "ast/parse/parser.h"

static bool is_qualifier(const Token *token) {
  return token->name->keyword && token->name->keyword->kind == KEYWORD_QUALIFIER;
}

// An array parameter keeps its length, which sizes a braced argument.
static Type *adjusted(Parser *p, Type *type) {
  Type *pointer = type_decayed(p->arena, type);
  if (type->kind == TYPE_ARRAY)
    pointer->length = type->length;
  return pointer;
}

// parameter = specifiers declarator ("=" default)?
static Symbol *parse_parameter(Parser *p) {
  const Token *first = peek(p);
  Token *name;
  Specifiers specifiers = parse_specifiers(p);
  Type *type = adjusted(p, parse_declarator(p, specifiers.type, &name));
  const char *attributes = parse_attributes(p, specifiers.attributes);
  Symbol *symbol =
      name ? declare(p, name, SYMBOL_VARIABLE, type, false) : arena_take(p->arena, sizeof *symbol);
  symbol->type = type;
  symbol->place = place_of(first);
  symbol->is_parameter = true;
  symbol->loop = NULL;
  symbol->usage.may_be_unused = first->generated || attributes || type_role(type) == ROLE_POINT;
  if (consume(p, "=")) {
    symbol->default_value = arena_take(p->arena, sizeof(Range));
    *symbol->default_value = (Range){p->at, p->end};
    p->at = p->end;
  }
  return symbol;
}

// parameters = "void" | (parameter | "..."),*
static void parse_parameters(Parser *p, Range group, Type *function) {
  function->has_prototype = range_length(group) > 0;
  if (range_length(group) == 1 && is(group.begin, "void"))
    return;
  List pieces = split_list(p, group);
  open_scope(p);
  EACH(Range, piece, pieces) {
    Range resumed = enter(p, *piece);
    if (consume(p, "..."))
      function->is_variadic = true;
    else
      list_push(p->arena, &function->parameters, parse_parameter(p));
    leave(p, resumed);
  }
  close_scope(p);
}

// A length may end up in a struct or in the text of a type, where no pass looks for its names.
static void expose_names(Node *node, void *context) {
  if (node->kind == NODE_NAME && node->symbol && !node->symbol->is_global)
    node->symbol->usage.escapes = true;
  node_each_child(node, expose_names, context);
}

// length = (qualifier | "static")* (assignment | "*")?
static void parse_length(Parser *p, Range group, Type *array) {
  Range resumed = enter(p, group);
  while (is_qualifier(peek(p)) || is(peek(p), "static"))
    take_token(p);
  if (p->at < p->end && !(p->at + 1 == p->end && consume(p, "*"))) {
    array->length_node = parse_assignment(p);
    if (!p->context.loop)
      expose_names(array->length_node, NULL);
    if (node_constant(array->length_node, &array->length) && array->length < 0)
      fail_at(p, group.begin, "an array cannot have a negative length");
  }
  leave(p, resumed);
}

// suffixes = ("[" length? "]" | "(" parameters ")")*
static Type *parse_suffixes(Parser *p, Type *type) {
  bool is_array = is(peek(p), "[");
  if (!is_array && !is(peek(p), "("))
    return type;
  Type *derived = type_derived(p->arena, is_array ? TYPE_ARRAY : TYPE_FUNCTION, NULL);
  nest(p);
  if (is_array)
    parse_length(p, expect_group(p, "["), derived);
  else
    parse_parameters(p, expect_group(p, "("), derived);
  derived->base = parse_suffixes(p, type);
  p->nesting--;
  return derived;
}

// Whether a "(" wraps a declarator, and is not the parameters of an abstract one.
static bool wraps_declarator(Parser *p) {
  const Token *next = peek_at(p, 1);
  return is(peek(p), "(") && !is(next, ")") && (!starts_type(p, 1) || is(next, "__attribute__"));
}

static void check_depth(Parser *p, const Type *type) {

  for (int depth = 0; type; type = type->base)
    if (++depth > MAX_TYPE_DEPTH)
      fail_at(p, peek(p), "this type has more than %d pointers and dimensions", MAX_TYPE_DEPTH);
}

// declarator = ("*" qualifier*)* (identifier | "(" declarator ")")? suffixes
Type *parse_declarator(Parser *p, Type *type, Token **name) {
  parse_attributes(p, NULL);
  while (consume(p, "*")) {
    type = type_derived(p->arena, TYPE_POINTER, type);
    while (parse_attributes(p, NULL), is_qualifier(peek(p)))
      apply_qualifier(type, take_token(p));
  }
  if (!wraps_declarator(p)) {
    *name = is_identifier(peek(p)) ? take_token(p) : NULL;
    type = parse_suffixes(p, type);
    check_depth(p, type);
    return type;
  }
  Range inner = expect_group(p, "(");
  type = parse_suffixes(p, type);
  Range resumed = enter(p, inner);
  nest(p);
  type = parse_declarator(p, type, name);
  p->nesting--;
  leave(p, resumed);
  return type;
}

static void find_changeable(Node *node, void *found) {
  const Symbol *named = node->kind == NODE_NAME ? node->symbol : NULL;
  *(bool *)found |= named && named->kind != SYMBOL_ENUMERATOR &&
                    !(named->type->is_const && type_is_number(named->type));
  if (node->kind != NODE_SIZEOF)
    node_each_child(node, find_changeable, found);
}

// An array keeps the length that it was declared with, whatever becomes of the variables that gave
// it. Kernels evaluate a length where they use it, so each gets a constant of its own.
void fix_lengths(Parser *p, const Token *at, Type *type) {
  for (; type && !type->spelling && type->kind != TYPE_FUNCTION; type = type->base) {
    Node *length = type->kind == TYPE_ARRAY && type->length < 0 ? type->length_node : NULL;
    bool is_changeable = false;
    if (length && type_is_integer(length->type))
      find_changeable(length, &is_changeable);
    if (!is_changeable)
      continue;
    Range name = quote(p, at, "tegu_length_%d", p->serial++);
    const Type *number = type_promoted(length->type);
    statements_of(p, quote(p, at, "const %T %R = %N;",
                           type_basic(number->kind, number->is_unsigned), name, length));
    type->length_node = expression_of(p, name);
  }
}

// type-name = specifiers declarator, with no identifier
Type *parse_type_name(Parser *p) {
  Token *name;
  Type *type = parse_declarator(p, parse_specifiers(p).type, &name);
  if (name)
    fail_at(p, name, "unexpected '%s' after a type", name->name->chars);
  return type;
}
