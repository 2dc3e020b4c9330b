// Calls, with named and default arguments, and the built-in forms that look like calls.
#include "ast/parse/parser.h"

static bool is_named(Range argument) {
  return range_length(argument) > 2 && is_identifier(argument.begin) && is(argument.begin + 1, "=");
}

int named_parameter(Range *argument, const List *parameters) {
  if (!is_named(*argument))
    return -1;
  EACH(Symbol, parameter, *parameters)
    if (parameter->name == argument->begin->name->chars) {
      argument->begin += 2;
      return parameter_at;
    }
  return -1;
}

static const char *callee_name(const Node *callee) {
  return (callee->kind == NODE_NAME || callee->kind == NODE_MEMBER) && callee->text
             ? callee->text
             : "the function";
}

static Node *argument_of(Parser *p, Range range, Type *type) {
  Node *value = value_of(p, range, type);
  if (type)
    check_assignable(p, type, value);
  return value;
}

// struct-arguments = ((member "=")? value),*
// The older style of optional arguments: the only parameter is a struct, which they fill.
static bool parse_struct_arguments(Parser *p, Node *call, const Type *function, List arguments,
                                   const Token *at) {
  const Symbol *only = function->parameters.count == 1 ? function->parameters.items[0] : NULL;
  if (!only || only->type->kind != TYPE_STRUCT || only->type->spelling || only->default_value)
    return false;
  Tokens tokens = {0};
  add_quoted(p, &tokens, at, "{");
  EACH(Range, argument, arguments) {
    if (arguments.count > 1 || is_named(*argument) || is(argument->begin, "{")) {
      add_quoted(p, &tokens, at, is_named(*argument) ? ".%R," : "%R,", *argument);
      continue;
    }
    Node *value = value_of(p, *argument, NULL);
    if (value->type->record == only->type->record) {
      list_push(p->arena, &call->list, value);
      return true;
    }
    add_quoted(p, &tokens, at, "%N", value);
  }
  add_quoted(p, &tokens, at, "}");
  list_push(p->arena, &call->list, value_of(p, finish(p, &tokens, at), only->type));
  return true;
}

// arguments = ((parameter "=")? value),*
static void parse_arguments(Parser *p, Node *call, const Type *function, List arguments,
                            const Token *at) {
  const List *parameters = &function->parameters;
  const char *name = callee_name(call->a);
  Range *given = arena_take(p->arena, (parameters->count + arguments.count) * sizeof *given);
  bool has_defaults = false;
  EACH(Symbol, parameter, *parameters)
    has_defaults |= parameter->default_value != NULL;
  int unnamed = 0;
  EACH(Range, argument, arguments) {
    int number = named_parameter(argument, parameters);
    if (number < 0 && is_named(*argument) && (has_defaults || !lookup(p, argument->begin->name)))
      fail_at(p, argument->begin, "%s() has no parameter '%s'", name, argument->begin->name->chars);
    given[number < 0 ? unnamed++ : number] = *argument;
  }
  if (unnamed > parameters->count && function->has_prototype && !function->is_variadic)
    fail_at(p, at, "%s() takes %d arguments, not %d", name, parameters->count, unnamed);
  EACH(Symbol, parameter, *parameters) {
    Range range = given[parameter_at];
    if (!range.begin && !parameter->default_value)
      fail_at(p, at, "%s() lacks its argument %d (%s)", name, parameter_at + 1,
              parameter->name ? parameter->name : type_text(p, parameter->type));
    if (!range.begin)
      range = relocated(p, *parameter->default_value, at);
    list_push(p->arena, &call->list, argument_of(p, range, parameter->type));
  }
  for (int extra = parameters->count; extra < unnamed; extra++)
    list_push(p->arena, &call->list, argument_of(p, given[extra], NULL));
}

// The compiler's own functions behind <math.h> have no declaration.
static Type *undeclared_result(const Node *callee) {
  const char *name = callee->kind == NODE_NAME ? callee->text : "";
  if (strncmp(name, "__builtin_", 10) != 0)
    return type_basic(TYPE_UNKNOWN, false);
  name += 10;
  if (!strncmp(name, "is", 2) || !strncmp(name, "signbit", 7) || !strcmp(name, "fpclassify"))
    return type_basic(TYPE_INT, false);
  if (!strcmp(name, "inff") || !strcmp(name, "nanf") || !strcmp(name, "huge_valf"))
    return type_basic(TYPE_FLOAT, false);
  if (!strcmp(name, "inf") || !strcmp(name, "nan") || !strcmp(name, "huge_val"))
    return type_basic(TYPE_DOUBLE, false);
  return type_basic(strcmp(name, "expect") ? TYPE_UNKNOWN : TYPE_LONG, false);
}

// call = callee "(" ((identifier "=")? value),* ")"
Node *parse_call(Parser *p, Node *callee) {
  static const Type without_prototype = {.kind = TYPE_FUNCTION};
  const Token *at = peek(p);
  Node *call = new_node(p, NODE_CALL, at);
  call->a = callee;
  const Type *function = callee->type->kind == TYPE_POINTER ? callee->type->base : callee->type;
  List arguments = split_list(p, expect_group(p, "("));
  if (function->kind == TYPE_UNKNOWN) {
    if (arguments.count && callee->kind == NODE_NAME && !callee->symbol)
      EACH(Range, argument, arguments)
        if (is_named(*argument))
          fail_at(p, at, "unknown function '%s': include its header", callee->text);
    parse_arguments(p, call, &without_prototype, arguments, at);
    return finished(p, call, undeclared_result(callee));
  }
  if (function->kind != TYPE_FUNCTION)
    fail_at(p, at, "'%s' is a '%s', not a function: is a '*' missing, or does a variable hide it?",
            callee_name(callee), type_text(p, callee->type));
  if (!parse_struct_arguments(p, call, function, arguments, at))
    parse_arguments(p, call, function, arguments, at);
  return finished(p, call, function->base);
}

// ---- Built-in forms. Each gets its name's token, and is in the parentheses after it.

static Node *make_assertion(Parser *p, const Token *at, Node *condition, const char *text) {
  Node *node = new_node(p, NODE_ASSERT, at);
  node->a = condition;
  node->text = text;
  check_condition(p, condition);
  use_symbol(p, core_symbol(p, at, "tegu_assertion_failed"));
  return finished(p, node, type_basic(TYPE_VOID, false));
}

// Spaces as people write them: around binary operators, and after commas.
static const char *condition_text(Parser *p, Range range) {
  Text text = {.arena = p->arena};
  bool after_operand = false;
  text_put(&text, "", 0);
  for (const Token *token = range.begin; token < range.end; token++) {
    const char *chars = token->name->chars;
    bool is_sign = token->kind == TOKEN_PUNCTUATOR;
    bool is_binary = is_sign && after_operand && strchr("<>=!&|+-?:", *chars) && !is(token, "->");
    const char *before = is_binary || (after_operand && token->kind == TOKEN_WORD) ? " " : "";
    text_add(&text, "%s%s%s", before, chars, is_binary || is(token, ",") ? " " : "");
    after_operand = !is_sign || is(token, ")") || is(token, "]");
  }
  return text.chars;
}

// assert = "assert" "(" expression ")"
static Node *parse_assert(Parser *p, const Token *at) {
  const char *text = condition_text(p, (Range){p->at, p->end});
  return make_assertion(p, at, parse_expression(p), text);
}

// assert-failure = "__assert_fail" "(" string "," anything ")"
// What assert() of the C library calls, with the condition's text first.
static Node *parse_assert_failure(Parser *p, const Token *at) {
  const Token *text = peek(p);
  if (text->kind != TOKEN_STRING)
    fail_expected(p, "a string");
  p->at = p->end;
  const char *chars = text->name->chars;
  return make_assertion(p, at, make_integer(p, place_of(at), 0),
                        arena_copy(p->arena, chars + 1, strlen(chars) - 2));
}

// event-call = "event" "(" assignment ")"
static Node *parse_event_call(Parser *p, const Token *at) {
  return expression_of(p, quote(p, at, "tegu_event_call(%N)", parse_assignment(p)));
}

// dimensional = ("dimensional" | "show_dimension") "(" anything ")"
static Node *parse_dimensional(Parser *p, const Token *at) {
  p->at = p->end;
  return expression_of(p, quote(p, at, "(void) 0"));
}

// tree-call = ("adapt_wavelet" | "refine" | "unrefine" | "mask") "(" anything ")"
static Node *parse_tree_call(Parser *p, const Token *at) {
  if (p->options->uniform)
    unit_error(p->unit, place_of(at),
               "%s() needs an adaptive tree: compile without -uniform=, or for a box that is not "
               "square, use dimensions()",
               at->name->chars);
  else
    unit_error(p->unit, place_of(at),
               "%s() needs an adaptive tree, and this grid is uniform: compile with -grid=quadtree "
               "or octree, or with -uniform=LEVEL to run on the uniform grid of that level",
               at->name->chars);
  p->at = p->end;
  Node *node = new_node(p, NODE_OPAQUE, at);
  node->text = "0";
  return finished(p, node, type_basic(TYPE_UNKNOWN, false));
}

// opaque = word "(" (type-name | "default" | assignment) (("," | ":") ...)* ")"
// Forms whose arguments may be types. They are left to the system compiler.
static Node *parse_opaque(Parser *p, const Token *at) {
  Node *node = new_node(p, NODE_OPAQUE, at);
  Type *type = type_basic(TYPE_UNKNOWN, false);
  Text text = {.arena = p->arena};
  text_add(&text, "%s(", at->name->chars);
  for (int number = 0; p->at < p->end; number++) {
    if (is(at, "__builtin_offsetof") && number > 0) {
      text_add(&text, "%s", range_text(p->arena, (Range){p->at, p->end}, " "));
      p->at = p->end;
    } else if (starts_type(p, 0))
      print_declarator(&text, type = parse_type_name(p), "");
    else if (consume(p, "default"))
      text_add(&text, "default");
    else {
      list_push(p->arena, &node->list, parse_assignment(p));
      text_add(&text, "$");
    }
    if (p->at < p->end)
      text_add(&text, "%s", (is(p->at, ":") ? take_token(p) : expect(p, ","))->name->chars);
  }
  node->text = arena_format(p->arena, "%s)", text.chars);
  if (is(at, "__builtin_va_arg"))
    return finished(p, node, type);
  return finished(p, node, type_basic(is(at, "_Generic") ? TYPE_UNKNOWN : TYPE_LONG, true));
}

// builtin = assert | assert-failure | event-call | dimensional | tree-call | opaque
Node *parse_builtin(Parser *p) {
  static const struct {
    const char *name;
    Node *(*parse)(Parser *p, const Token *at);
  } forms[] = {{"assert", parse_assert},
               {"event", parse_event_call},
               {"dimensional", parse_dimensional},
               {"show_dimension", parse_dimensional},
               {"adapt_wavelet", parse_tree_call},
               {"refine", parse_tree_call},
               {"unrefine", parse_tree_call},
               {"mask", parse_tree_call},
               {"__assert_fail", parse_assert_failure},
               {"__builtin_va_arg", parse_opaque},
               {"__builtin_offsetof", parse_opaque},
               {"__builtin_types_compatible_p", parse_opaque},
               {"_Generic", parse_opaque},
               {"_Alignof", parse_opaque}};
  const Token *name = peek(p);
  if (!is(peek_at(p, 1), "(") || (lookup(p, name->name) && !is(name, "__assert_fail")))
    return NULL;
  for (size_t at = 0; at < sizeof forms / sizeof *forms; at++)
    if (is(name, forms[at].name) || keyword_is(name, forms[at].name)) {
      take_token(p);
      Range resumed = enter(p, expect_group(p, "("));
      Node *node = forms[at].parse(p, name);
      leave(p, resumed);
      return node;
    }
  return NULL;
}
