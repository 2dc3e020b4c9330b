// Basilisk's macros: substitution of tokens, with named and default arguments and no hygiene.
#include "ast/parse/parser.h"

typedef struct Macro {
  Token *name;
  Range result;      // its type; empty for a macro that is used as a statement
  List parameters;   // Symbol, with a name and a default alone
  List declarations; // Range: each parameter as written, without its default
  Range break_action, body;
  bool is_auto;
  bool turns; // with the foreach_dimension() around its use; `macro1` and `macro2` do not
  struct Macro *previous;
} Macro;

// ---- Definitions

Token *skip_external(Token *at, Token *end) {
  bool has_value = false;
  for (const Token *previous = NULL; at < end; previous = at, at = after(at)) {
    has_value |= is(at, "=");
    bool is_body = is(at, "{") && !has_value && previous &&
                   (is(previous, "(") || is(previous, "attribute") || is(previous, "else"));
    if (is(at, ";") || is_body || (at->kind == TOKEN_PRAGMA && !previous))
      return after(at);
  }
  return end;
}

// The name before the last parentheses of a definition that ends in braces, or NULL.
static Token *defined_name(Range definition) {
  Token *last[3] = {0};
  for (Token *at = definition.begin; at < definition.end; at = after(at))
    last[0] = last[1], last[1] = last[2], last[2] = at;
  return last[0] && is_identifier(last[0]) && is(last[1], "(") && is(last[2], "{") ? last[0] : NULL;
}

static Token *macro_keyword(Token *at) {
  at += is(at, "auto");
  return is(at, "macro") || is(at, "macro1") || is(at, "macro2") ? at : NULL;
}

static const Token *parameter_name(Range declaration) {
  const Token *name = NULL;
  for (Token *at = declaration.begin; at < declaration.end; at = after(at))
    if (is_identifier(at))
      name = at;
    else if (is(at, "(") && is(at + 1, "*"))
      return at + at->span - 1;
  return name;
}

static void add_parameter(Parser *p, Macro *macro, Range *written) {
  Token *equals = written->begin;
  while (equals < written->end && !is(equals, "="))
    equals = after(equals);
  Range value = {equals + (equals < written->end), written->end};
  written->end = equals;
  if (is(written->begin, "break")) {
    if (range_length(value) > 0 && !is(value.begin, "break"))
      macro->break_action = value;
    return;
  }
  const Token *name = parameter_name(*written);
  if (!name && !is(written->begin, "void"))
    fail_at(p, written->begin, "each parameter of a macro needs a type and a name");
  if (!name)
    return;
  Symbol *parameter = arena_take(p->arena, sizeof *parameter);
  parameter->name = name->name->chars;
  if (range_length(value) > 0) {
    parameter->default_value = arena_take(p->arena, sizeof value);
    *parameter->default_value = value;
  }
  list_push(p->arena, &macro->parameters, parameter);
  list_push(p->arena, &macro->declarations, written);
}

// Without its parentheses, a macro's definition would run on to the end of the next function.
static bool has_braces(Range range) {
  Token *at = range.begin;
  while (at < range.end && !is(at, "{"))
    at = after(at);
  return at < range.end;
}

// macro = "auto"? "macro" type? identifier "(" parameters ")" block
static Macro *read_macro(Parser *p, Range definition) {
  Token *keyword = macro_keyword(definition.begin), *name = defined_name(definition);
  if (!name || name <= keyword || has_braces((Range){keyword, name}))
    fail_at(p, keyword, "a macro is written as: macro name (parameters) { ... }");
  Macro *macro = arena_take(p->arena, sizeof *macro);
  macro->name = name;
  macro->result = (Range){keyword + 1, name};
  macro->body = inside(after(name + 1));
  macro->is_auto = keyword > definition.begin;
  macro->turns = is(keyword, "macro");
  List parameters = split_list(p, inside(name + 1));
  EACH(Range, parameter, parameters)
    add_parameter(p, macro, parameter);
  return macro;
}

static void note_attribute_block(Range block) {
  for (const Token *token = block.begin + 2; token < block.end; token++)
    if (!token->name->attributes)
      token->name->attributes = block.begin;
}

// An `auto macro` gives way even to a definition further down, of a macro or of a function.
void find_later_definitions(Parser *p, Range source) {
  for (Range item = {source.begin, NULL}; item.begin < source.end; item.begin = item.end) {
    item.end = skip_external(item.begin, source.end);
    Token *name = item.begin->is_system ? NULL : defined_name(item);
    if (name && macro_keyword(item.begin) == item.begin)
      name->name->later_macro = read_macro(p, item);
    else if (name && !macro_keyword(item.begin) && !is(item.begin, "event"))
      name->name->function = item.begin;
    else if (is(item.begin, "attribute") && is(item.begin + 1, "{"))
      note_attribute_block(item);
  }
}

// macro-definition = macro
bool parse_macro_definition(Parser *p) {
  if (!macro_keyword(p->at) || lookup(p, macro_keyword(p->at)->name))
    return false;
  Range definition = {p->at, skip_external(p->at, p->end)};
  p->at = definition.end;
  Macro *macro = read_macro(p, definition);
  Name *name = macro->name->name;
  macro->previous = name->macro;
  if (!macro->is_auto || !name->macro || name->macro->is_auto)
    name->macro = macro;
  return true;
}

// ---- Uses

static Macro *next_macro(Parser *p) {
  const Token *token = peek(p);
  Macro *macro = token->name->macro, *later = token->name->later_macro;
  if (!macro || !is(peek_at(p, 1), "("))
    return NULL;
  if (token->within && token->within->name->name == token->name)
    return token->within == later ? macro : token->within->previous;
  if (!macro->is_auto)
    return macro;
  return later ? later : token->name->function ? NULL : macro;
}

static int parameter_number(const Macro *macro, const char *name) {
  EACH(Symbol, parameter, macro->parameters)
    if (parameter->name == name)
      return parameter_at;
  return -1;
}

static int reduction_parameter(const Macro *macro) {
  EACH(Range, declaration, macro->declarations)
    if (is(declaration->begin, "Reduce"))
      return declaration_at;
  return -1;
}

static Type *parameter_type(Parser *p, Range declaration) {
  Token *name;
  Range resumed = enter(p, declaration);
  Type *written = parse_declarator(p, parse_specifiers(p).type, &name);
  leave(p, resumed);
  Type *type = type_copy(p->arena, type_decayed(p->arena, written));
  type->length = written->length;
  return type;
}

// What stands in the body for a parameter.
static Range substitute(Parser *p, const Token *at, Range argument, Range declaration) {
  if (range_length(argument) == 1 && is(argument.begin, "None"))
    return (Range){argument.begin, argument.begin};
  if (range_length(argument) == 1 || is(argument.begin, "reduction"))
    return argument;
  if (is(argument.begin, "{"))
    return quote(p, at, "((%T) %R)", parameter_type(p, declaration), argument);
  return quote(p, at, "(%R)", argument);
}

static Range *read_arguments(Parser *p, const Macro *macro, const Token *at) {
  Range *given = arena_take(p->arena, macro->parameters.count * sizeof *given);
  List arguments = split_list(p, expect_group(p, "("));
  int unnamed = 0;
  EACH(Range, argument, arguments) {
    int number = is(argument->begin, "reduction") ? reduction_parameter(macro)
                                                  : named_parameter(argument, &macro->parameters);
    number = number < 0 ? unnamed++ : number;
    if (number >= macro->parameters.count)
      fail_at(p, at, "%s() takes at most %d arguments", at->name->chars, macro->parameters.count);
    given[number] = *argument;
  }
  EACH(Symbol, parameter, macro->parameters) {
    Range *argument = &given[parameter_at];
    if (argument->begin == argument->end && !parameter->default_value)
      fail_at(p, at, "%s() lacks its argument %d (%s)", at->name->chars, parameter_at + 1,
              parameter->name);
    if (argument->begin == argument->end)
      *argument = *parameter->default_value;
    *argument = substitute(p, at, *argument, *(Range *)macro->declarations.items[parameter_at]);
  }
  return given;
}

// A member, or the name of an argument, is not the parameter that is spelt like it.
static bool may_be_parameter(const Token *token, Range body) {
  const Token *before = token - 1; // a body has its brace before it
  if (token->kind != TOKEN_WORD || is(before, ".") || is(before, "->"))
    return false;
  if (!is(token + 1, "=") || (!is(before, "(") && !is(before, ",")))
    return true;
  for (int passed = 0; before >= body.begin && before + before->span < token; before--)
    if (++passed > MAX_ITEMS)
      return true;
  return before <= body.begin || !is(before, "(") || !is_identifier(before - 1);
}

static bool is_ellipsis(const Token *token) {
  return is(token, "{") && token->span == 2 && is(token + 1, "...");
}

typedef struct {
  Macro *macro;
  const Token *at;
  const Range *arguments;
  Range statement;
  bool is_in_place; // the tokens take the place of the use, as an expression's do
} Use;

static void add_body(Parser *p, Tokens *out, const Use *use, Range body) {
  for (const Token *token = body.begin; token < body.end; token++) {
    int number =
        may_be_parameter(token, body) ? parameter_number(use->macro, token->name->chars) : -1;
    if (number >= 0)
      add_range(p, out, use->arguments[number]);
    else if (is_ellipsis(token)) {
      add_quoted(p, out, use->at, "{");
      if (use->macro->break_action.begin) {
        add_quoted(p, out, use->at, "tegu_on_break (");
        add_body(p, out, &(Use){use->macro, use->at, use->arguments, {0}, true},
                 use->macro->break_action);
        add_quoted(p, out, use->at, ")");
      }
      add_quoted(p, out, use->at, "{%R}}", use->statement);
      token += 2;
    } else {
      Token copy = *token;
      copy.within = use->macro;
      if (use->is_in_place)
        copy.file = use->at->file, copy.line = use->at->line;
      add_token(p, out, &copy);
      if (use->macro->turns)
        turn_token(p, out, use->at->turn);
    }
  }
}

static Range expand(Parser *p, const Use *use, Range body) {
  Tokens tokens = {0};
  add_body(p, &tokens, use, body);
  return finish(p, &tokens, use->at);
}

static Use read_use(Parser *p, Macro *macro) {
  const Token *at = take_token(p);
  p->context.in_later_macro |= macro == at->name->later_macro;
  return (Use){.macro = macro, .at = at, .arguments = read_arguments(p, macro, at)};
}

// break-action = "tegu_on_break" "(" expression ")" statement
static bool parse_break_action(Parser *p) {
  if (!consume(p, "tegu_on_break"))
    return false;
  Range outer = p->context.break_action;
  p->context.break_action = expect_group(p, "(");
  parse_statement(p);
  p->context.break_action = outer;
  return true;
}

// A macro that takes reductions and does not pass them on still combines them over ranks.
static void finish_reductions(Parser *p, const Use *use) {
  const Macro *macro = use->macro;
  int number = reduction_parameter(macro);
  if (number < 0 || !p->options->mpi)
    return;
  const Symbol *parameter = macro->parameters.items[number];
  for (const Token *token = macro->body.begin; token < macro->body.end; token++)
    if (token->name->chars == parameter->name)
      return;
  reduce_over_ranks(p, use->at, use->arguments[number]);
}

// Such a macro is one of Tegu's loops, such as foreach_particle(), so messages must name its use.
static bool loops_over_items(const Macro *macro) {
  for (const Token *token = macro->body.begin; token < macro->body.end; token++)
    if (is(token, "tegu_foreach_item"))
      return true;
  return false;
}

// macro-statement = macro-name "(" arguments ")" statement | break-action
bool parse_macro_statement(Parser *p) {
  Macro *macro = next_macro(p);
  if (!macro || range_length(macro->result) > 0)
    return parse_break_action(p);
  bool was_later = p->context.in_later_macro;
  Use use = read_use(p, macro);
  use.statement = skip_statement(p);
  use.is_in_place = loops_over_items(macro);
  // Without a statement, what the macro declares stays in scope.
  Range body = expand(p, &use, macro->body);
  if (is(use.statement.begin, ";"))
    statements_of(p, body);
  else {
    Node *outer = open_block(p, use.at);
    statements_of(p, body);
    emit(p, close_block(p, outer));
  }
  finish_reductions(p, &use);
  p->context.in_later_macro = was_later;
  return true;
}

typedef struct Hoisted {
  Range result;     // the variable that takes the value; empty for void
  const Token *end; // of the body
  int number;
  int breaks; // of the context around it
  bool returns_early;
} Hoisted;

// The body runs before the statement that holds the use, and leaves its value in a variable.
static Node *hoist(Parser *p, const Use *use) {
  const Macro *macro = use->macro;
  if (!p->context.block)
    fail_at(p, use->at, "%s() can only be used inside a function", use->at->name->chars);
  bool is_void = range_length(macro->result) == 1 && is(macro->result.begin, "void");
  Hoisted hoisted = {.number = p->serial++, .breaks = p->context.breaks},
          *around = p->context.hoisted;
  hoisted.result = quote(p, use->at, is_void ? "" : "tegu_result_%d", hoisted.number);
  if (!is_void)
    statements_of(p, quote(p, use->at, "%R %R;", macro->result, hoisted.result));
  Node *outer = open_block(p, use->at);
  Range body = expand(p, use, macro->body);
  hoisted.end = body.end;
  p->context.hoisted = &hoisted;
  statements_of(p, body);
  p->context.hoisted = around;
  emit(p, close_block(p, outer));
  if (hoisted.returns_early)
    statements_of(p, quote(p, use->at, "tegu_return_%d:", hoisted.number));
  return expression_of(p, is_void ? quote(p, use->at, "(void) 0") : hoisted.result);
}

// macro-return = "return" expression? ";"
// A `return` at the macro's end needs no jump, which keeps kernels simple.
bool parse_macro_return(Parser *p, const Token *at) {
  Hoisted *hoisted = p->context.hoisted;
  if (!hoisted)
    return false;
  Range value = skip_statement(p), result = hoisted->result;
  const Token *rest = p->at;
  while (is(rest, "}"))
    rest++;
  statements_of(p, range_length(result) ? quote(p, at, "%R = %R", result, value) : value);
  if (rest != hoisted->end || p->context.breaks > hoisted->breaks) {
    hoisted->returns_early = true;
    statements_of(p, quote(p, at, "goto tegu_return_%d;", hoisted->number));
  }
  return true;
}

static bool is_single_return(Range body) {
  Token *at = body.begin;
  while (at < body.end && !is(at, ";"))
    at = after(at);
  return is(body.begin, "return") && at + 1 == body.end && range_length(body) > 2;
}

// macro-value = macro-name "(" arguments ")"
Node *parse_macro_value(Parser *p) {
  Macro *macro = next_macro(p);
  if (!macro)
    return NULL;
  if (range_length(macro->result) == 0)
    fail_at(p, peek(p), "%s() has no value: use it as a statement", peek(p)->name->chars);
  bool was_later = p->context.in_later_macro;
  Use use = read_use(p, macro);
  use.is_in_place = is_single_return(macro->body);
  Range value = {macro->body.begin + 1, macro->body.end - 1};
  Node *node = use.is_in_place ? expression_of(p, expand(p, &use, value)) : hoist(p, &use);
  p->context.in_later_macro = was_later;
  return node;
}
