// The grammar of expressions.
#include "ast/parse/parser.h"

static Node *parse_cast(Parser *p);

Node *expression_of(Parser *p, Range range) {
  Range resumed = enter(p, range);
  Node *node = parse_expression(p);
  leave(p, resumed);
  return node;
}

Node *value_of(Parser *p, Range range, Type *type) {
  Range resumed = enter(p, range);
  Node *node = parse_value(p, type);
  leave(p, resumed);
  return node;
}

// braces = list | "{" aggregate "}" | "{" braced-value "}"
// Braces in an expression: a list of fields, or a compound literal of `type`. For a pointer, that
// is an array of what it points to.
static Node *parse_braces(Parser *p, Type *type) {
  if (type->kind == TYPE_POINTER && is_handle(type->base))
    return parse_field_list(p, type->base);
  if (type->kind == TYPE_POINTER && type->base->kind == TYPE_VOID)
    return parse_field_list(p, NULL);
  if (type->kind == TYPE_POINTER) {
    int64_t length = type->length;
    type = type_derived(p->arena, TYPE_ARRAY, type->base);
    type->length = length;
  }
  Node *value = parse_initializer(p, type);
  if (value->kind == NODE_BRACES)
    return make_literal(p, value);
  Node *literal = new_node(p, type->kind == TYPE_ARRAY ? NODE_LITERAL : NODE_CAST, p->at - 1);
  literal->a = value;
  return finished(p, literal, type);
}

// value = braces | assignment
Node *parse_value(Parser *p, Type *type) {
  if (type && type->kind != TYPE_UNKNOWN && is(peek(p), "{"))
    return parse_braces(p, type);
  return parse_assignment(p);
}

static void note_function_value(Parser *p, Symbol *symbol) {
  if (symbol->kind == SYMBOL_FUNCTION && !is(peek(p), "("))
    symbol->address_taken = true;
}

// undeclared = identifier, before "(" or among the compiler's own
static Node *parse_undeclared(Parser *p, const Token *token) {
  const char *name = token->name->chars;
  if (token->name->binding)
    fail_at(p, token, "a boundary condition cannot use the local variable '%s': make it global",
            name);
  bool is_implicit = (strlen(name) == 1 && strchr("xyz", *name)) || strcmp(name, "Delta") == 0;
  if (is_implicit && !has_point(p))
    fail_at(p, token,
            "'%s' exists only in a grid loop, a boundary condition or a function with a "
            "'Point point' parameter",
            name);
  if (is(token, "cell") && (p->options->uniform || p->options->tree) && has_point(p))
    return expression_of(p, quote(p, token, "point"));
  if ((is(token, "cell") || is(token, "tree") || is(token, "user")) && !p->options->uniform &&
      !p->options->tree)
    fail_at(p, token,
            "'%s' belongs to adaptive trees, and this grid is uniform: compile with -grid=quadtree "
            "or octree, or with -uniform=LEVEL",
            name);
  if (is(token, "foreach_halo") || is(token, "foreach_boundary_level"))
    fail_at(p, token,
            "'%s' belongs to adaptive trees, and this grid is uniform: put this under '#if TREE'",
            name);
  bool is_compilers = strncmp(name, "__", 2) == 0 || p->in_system_header;
  if (is(peek(p), "[") && !is_compilers)
    fail_at(p, token, "unknown field '%s': declare it first, or include its solver", name);
  if (!is(peek(p), "(") && !is_compilers)
    fail_at(p, token, "'%s' is not declared: check its spelling, or include its header", name);
  if (!is_compilers && p->context.owner) {
    Stranger *stranger = arena_take(p->arena, sizeof *stranger);
    *stranger = (Stranger){*token, p->context.owner, has_point(p)};
    list_push(p->arena, &p->strangers, stranger);
  }
  Node *node = new_node(p, NODE_NAME, token);
  node->text = name;
  return finished(p, node, type_basic(TYPE_UNKNOWN, false));
}

// A macro that overrides an `auto macro` may call a function from further down the source.
static void declare_ahead(Parser *p, const Token *token) {
  Token *head = token->name->function, *body = head;
  while (!is(body, "{"))
    body = after(body);
  parse_on_the_side(p, quote(p, token, "%R;", (Range){head, body}), (Context){0});
}

// name = macro-value | new | stencil-call | builtin | identifier | internal-name | undeclared
static Node *parse_name(Parser *p) {
  Node *node = parse_macro_value(p);
  if (node || (node = parse_new(p)) || (node = parse_stencil_call(p)) || (node = parse_builtin(p)))
    return node;
  if (!is_identifier(peek(p)))
    fail_expected(p, "an expression");
  const Token *token = take_token(p);
  if (!token->name->binding && token->name->function && p->context.in_later_macro)
    declare_ahead(p, token);
  Symbol *symbol = lookup(p, token->name);
  if (!symbol)
    return (node = parse_internal_name(p, token)) ? node : parse_undeclared(p, token);
  if (symbol->usage.is_implicit && (node = parse_block_offset(p, token))) // trees have a _k
    return node;
  if (symbol->kind == SYMBOL_TYPEDEF)
    fail_at(p, token, "'%s' is a type, and a value is needed here", symbol->name);
  note_function_value(p, symbol);
  return make_name(p, place_of(token), symbol);
}

// statement-expression = "(" "{" statements "}" ")"
static Node *parse_statement_expression(Parser *p) {
  if (!p->context.block)
    fail_at(p, peek(p), "statements cannot stand outside a function");
  Node *node = new_node(p, NODE_STATEMENTS, peek(p));
  int tallest = p->tallest;
  p->tallest = 0;
  node->a = parse_body(p);
  node->a->height = p->tallest + 1;
  p->tallest = tallest;
  const List *list = &node->a->list;
  const Node *last = list->count ? list->items[list->count - 1] : NULL;

  return finished(p, node,
                  last && last->kind == NODE_EXPRESSION ? type_decayed(p->arena, last->a->type)
                                                        : type_basic(TYPE_VOID, false));
}

static bool holds_statements(Token *braces) {
  return braces->span == 1 || is(braces + braces->span - 1, ";") ||
         is(braces + braces->span - 1, "}");
}

// primary = literal | name | list | statement-expression | "(" expression ")"
static Node *parse_primary(Parser *p) {
  Token *token = peek(p);
  if (token->kind == TOKEN_NODE)
    return node_copy(p->arena, take_token(p)->node);
  if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER)
    return parse_literal(p);
  if (token->kind == TOKEN_WORD)
    return parse_name(p);
  if (is(token, "{"))
    return parse_field_list(p, NULL);
  if (!is(token, "("))
    fail_expected(p, "an expression");
  Range resumed = enter(p, expect_group(p, "("));
  Node *node = is(peek(p), "{") && holds_statements(peek(p)) ? parse_statement_expression(p)
                                                             : parse_expression(p);
  leave(p, resumed);
  return node;
}

static bool is_plain_number(const Node *node) {
  if (node->kind == NODE_UNARY || node->kind == NODE_CAST)
    return type_is_number(node->type) && is_plain_number(node->a);
  if (node->kind == NODE_BINARY)
    return (type_is_number(node->type) || is_plain_number(node->a)) && is_plain_number(node->b);
  if (node->kind == NODE_CALL) // as in INFINITY
    return node->a->kind == NODE_NAME && !node->a->symbol;
  return node->kind == NODE_INTEGER || node->kind == NODE_REAL;
}

// As in `2[table]`, which C allows.
static bool starts_with_pointer(Parser *p, Range group) {
  const Symbol *first =
      range_length(group) && is_identifier(group.begin) ? lookup(p, group.begin->name) : NULL;
  return first && (first->type->kind == TYPE_POINTER || first->type->kind == TYPE_ARRAY);
}

// subscript = "[" (offset,* | physical-dimensions | expression) "]"
static Node *parse_subscript(Parser *p, Node *node, Range written) {
  const Token *bracket = peek(p);
  if (is_handle(node->type))
    return parse_field_access(p, node, written);
  Range group = expect_group(p, "[");
  if (type_is_integer(node->type) && starts_with_pointer(p, group))
    return make_index(p, place_of(bracket), expression_of(p, group), node);
  if (is_plain_number(node))
    return node; // physical dimensions
  if (range_length(group) == 0)
    fail_at(p, bracket,
            "'%.40s' is a '%s', not a field: remove the brackets, or rename whatever "
            "hides the field",
            range_text(p->arena, written, ""), type_text(p, node->type));
  return make_index(p, place_of(bracket), node, expression_of(p, group));
}

// postfix = primary (subscript | "(" arguments ")" | ("." | "->") member | "++" | "--")*
static Node *parse_suffixes(Parser *p, Node *node, Token *first) {
  for (Token *token; (token = peek(p))->kind == TOKEN_PUNCTUATOR;)
    if (is(token, "["))
      node = parse_subscript(p, node, (Range){first, token});
    else if (is(token, "("))
      node = parse_call(p, node);
    else if (consume(p, "."))
      node = parse_member(p, node);
    else if (consume(p, "->"))
      node = parse_member(p, make_unary(p, place_of(token), OP_DEREFERENCE, node));
    else if (consume(p, "++") || consume(p, "--")) {
      node = make_unary(p, place_of(token), is(token, "++") ? OP_INCREMENT : OP_DECREMENT, node);
      node->kind = NODE_POSTFIX;
    } else
      break;
  return node;
}

static bool at_type_in_parentheses(Parser *p) {
  return is(peek(p), "(") && starts_type(p, 1);
}

// type-in-parentheses = "(" type-name ")"
static Type *parse_type_in_parentheses(Parser *p) {
  Range resumed = enter(p, expect_group(p, "("));
  Type *type = parse_type_name(p);
  leave(p, resumed);
  return type;
}

// sizeof = "sizeof" (type-in-parentheses | cast)
static Node *parse_sizeof(Parser *p, const Token *keyword) {
  Node *node = new_node(p, NODE_SIZEOF, keyword);
  if (at_type_in_parentheses(p) && !is(peek_at(p, peek(p)->span + 1), "{"))
    node->operand = parse_type_in_parentheses(p);
  else {
    node->a = parse_cast(p);
    node->operand = node->a->type;
  }
  return finished(p, node, type_basic(TYPE_LONG, true));
}

static Operator find_operator(const Token *token, Operator first, Operator last) {
  for (Operator op = first; op <= last && token->kind == TOKEN_PUNCTUATOR; op++)
    if (is(token, operator_spelling(op)))
      return op;
  return OP_NONE;
}

// unary = (unary-operator | "__extension__" | "__real__" | "__imag__") cast | sizeof | postfix
static Node *parse_unary(Parser *p) {
  Token *token = peek(p);
  Operator op = find_operator(token, OP_PLUS, OP_DECREMENT);
  if (op) {
    take_token(p);
    return make_unary(p, place_of(token), op, parse_cast(p));
  }
  if (consume(p, "sizeof"))
    return parse_sizeof(p, token);
  if (consume(p, "__extension__"))
    return parse_cast(p);
  if (consume(p, "__real__") || consume(p, "__imag__")) {
    Node *node = new_node(p, NODE_OPAQUE, token);
    node->text = arena_format(p->arena, "%s ($)", token->name->chars);
    list_push(p->arena, &node->list, parse_cast(p));
    return finished(p, node, type_basic(TYPE_UNKNOWN, false));
  }
  return parse_suffixes(p, parse_primary(p), token);
}

// conversion = type-in-parentheses (cast | braces, which may start a postfix)
static Node *parse_conversion(Parser *p) {
  Token *first = peek(p);
  Type *type = parse_type_in_parentheses(p);
  if (is(peek(p), "{"))
    return parse_suffixes(p, parse_braces(p, type), first);
  Node *node = new_node(p, NODE_CAST, first);
  node->a = parse_cast(p);
  if (type->record && type->record == node->a->type->record)
    return node->a;
  if (type->kind != TYPE_VOID && type->kind != TYPE_UNKNOWN && type->kind != TYPE_UNION)
    check_assignable(p, type, node->a);
  return finished(p, node, type);
}

// cast = conversion | unary
static Node *parse_cast(Parser *p) {
  nest(p);
  Node *node = at_type_in_parentheses(p) ? parse_conversion(p) : parse_unary(p);
  p->nesting--;
  return node;
}

// binary = cast (binary-operator cast)*, grouped by precedence
static Node *parse_binary(Parser *p, int lowest) {
  Node *left = parse_cast(p);
  for (Operator op;
       (op = find_operator(peek(p), OP_ADD, OP_OR)) && operator_precedence(op) >= lowest;) {
    Place place = place_of(take_token(p));
    left = make_binary(p, place, op, left, parse_binary(p, operator_precedence(op) + 1));
  }
  return left;
}

// conditional = binary ("?" expression? ":" conditional)?
Node *parse_conditional(Parser *p) {
  Node *condition = parse_binary(p, operator_precedence(OP_OR));
  const Token *mark = peek(p);
  if (!consume(p, "?"))
    return condition;
  nest(p);
  Node *then = is(peek(p), ":") ? NULL : parse_expression(p);
  expect(p, ":");
  Node *otherwise = parse_conditional(p);
  p->nesting--;
  return make_conditional(p, place_of(mark), condition, then, otherwise);
}

bool is_assignment(const Token *token, Operator *op) {
  size_t length = token->kind == TOKEN_PUNCTUATOR ? strlen(token->name->chars) : 0;
  if (length == 0 || token->name->chars[length - 1] != '=')
    return false;
  for (*op = OP_NONE; *op <= OP_BIT_XOR; (*op)++) {
    const char *spelling = operator_spelling(*op);
    if (strlen(spelling) == length - 1 && strncmp(token->name->chars, spelling, length - 1) == 0)
      return true;
  }
  return false;
}

// assignment = conditional (assignment-sign value)?
Node *parse_assignment(Parser *p) {
  Token *first = p->at;
  Node *target = parse_conditional(p);
  Operator op;
  if (!is_assignment(peek(p), &op))
    return target;
  if (is(peek_at(p, 1), "new"))
    p->target = range_text(p->arena, (Range){first, p->at}, "");
  Place place = place_of(take_token(p));
  nest(p);
  Node *value = parse_value(p, target->type);
  p->nesting--;
  return make_assign(p, place, op, target, value);
}

// expression = assignment ("," assignment)*
Node *parse_expression(Parser *p) {
  Node *node = parse_assignment(p);
  while (is(peek(p), ",")) {
    Place place = place_of(take_token(p));
    node = make_binary(p, place, OP_COMMA, node, parse_assignment(p));
  }
  return node;
}

// constant = conditional, whose value is a known integer
int64_t parse_constant(Parser *p) {
  const Token *first = peek(p);
  int64_t value;
  if (!node_constant(parse_conditional(p), &value))
    fail_at(p, first, "a constant integer is needed here");
  return value;
}
