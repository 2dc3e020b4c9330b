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

static void parse_length(Parser *p, Range group, Type *array) {
  Range resumed = enter(p, group);
  while (is_qualifier(peek(p)) || is(peek(p), "static"))
    take_token(p);
  if (p->at < p->end && !(p->at + 1 == p->end && consume(p, "*"))) {
    array->length_node = parse_assignment(p);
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

Type *parse_type_name(Parser *p) {
  Token *name;
  Type *type = parse_declarator(p, parse_specifiers(p).type, &name);
  if (name)
    fail_at(p, name, "unexpected '%s' after a type", name->name->chars);
  return type;
}
