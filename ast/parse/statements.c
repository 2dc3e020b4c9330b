// The statements of C.
#include "ast/parse/parser.h"

Node *open_block(Parser *p, const Token *at) {
  Node *outer = p->context.block;
  p->context.block = new_node(p, NODE_BLOCK, at);
  open_scope(p);
  return outer;
}

Node *close_block(Parser *p, Node *outer) {
  Node *block = p->context.block;
  close_scope(p);
  p->context.block = outer;
  return block;
}

// ---- The extent of a statement, found without parsing it

static Token *statement_end(Parser *p, Token *at);

static Token *headed_end(Parser *p, Token *keyword) {
  Token *end = statement_end(p, after(keyword + 1));
  return is(keyword, "if") && end < p->end && is(end, "else") ? statement_end(p, end + 1) : end;
}

// Whether this is `word (...)` before a statement of its own, as `if`, foreach() and macros are.
static bool is_head(const Parser *p, Token *at) {
  if (at->kind != TOKEN_WORD || !is(at + 1, "(") || is(at, "return") || is(at, "else"))
    return false;
  const Token *next = after(at + 1);
  return is(at, "if") || (next < p->end && (next->kind == TOKEN_WORD || is(next, "{") ||
                                            next->kind == TOKEN_PRAGMA));
}

static Token *statement_end(Parser *p, Token *at) {
  while (at < p->end && at->kind == TOKEN_PRAGMA)
    at++;
  if (at >= p->end)
    fail_at(p, p->end, "expected a statement here");
  if (is(at, "{"))
    return after(at);
  nest(p);
  if (is(at, "do"))
    at = statement_end(p, statement_end(p, at + 1));
  else if (is_head(p, at))
    at = headed_end(p, at);
  else {
    while (at < p->end && !is(at, ";"))
      at = after(at);
    if (at >= p->end)
      fail_at(p, p->end - 1, "expected ';' after '%.40s'", p->end[-1].name->chars);
    at++;
  }
  p->nesting--;
  return at;
}

Range skip_statement(Parser *p) {
  Range statement = {p->at, statement_end(p, p->at)};
  p->at = statement.end;
  return statement;
}

// ---- Blocks

static bool at_declaration(Parser *p) {
  int distance = 0;
  while (is(peek_at(p, distance), "__extension__"))
    distance++;
  const Token *first = peek_at(p, distance), *second = peek_at(p, distance + 1);
  return (starts_type(p, distance) && !is(second, ":")) ||
         (is_identifier(first) && is_identifier(second));
}

// statements = (declaration | statement)*
void parse_statements(Parser *p) {
  while (p->at < p->end) {
    const Token *first = p->at;
    if (!at_declaration(p) || is(first, "__attribute__"))
      parse_statement(p);
    else if (parse_declaration(p))
      with_implicit_variables(p, first, quote(p, first, "0, 0, 0"), parse_statements);
  }
}

void statements_of(Parser *p, Range range) {
  Range resumed = enter(p, range);
  nest(p);
  parse_statements(p);
  p->nesting--;
  leave(p, resumed);
}

// body = "{" statements "}" | statement
Node *parse_body(Parser *p) {
  Node *outer = open_block(p, peek(p));
  if (is(peek(p), "{"))
    statements_of(p, expect_group(p, "{"));
  else
    parse_statement(p);
  return close_block(p, outer);
}

// breakable = body
// The body of a loop or switch, which takes `break` for itself.
static Node *parse_breakable(Parser *p, bool is_loop) {
  Context outer = p->context;
  p->context.breaks++;
  p->context.loops += is_loop;
  p->context.break_action.begin = NULL;
  Node *body = parse_body(p);
  p->context = outer;
  return body;
}

// ---- Each kind. Its keyword has been read.

// test = "(" expression ")"
static Node *parse_test(Parser *p) {
  Node *condition = expression_of(p, expect_group(p, "("));
  check_condition(p, condition);
  return condition;
}

static void emit_expression(Parser *p, Node *expression) {
  Node *node = node_new(p->arena, NODE_EXPRESSION, expression->place);
  node->a = expression;
  emit(p, node);
}

// if = "if" test body ("else" body)?
static void parse_if(Parser *p, Token *keyword) {
  Node *node = new_node(p, NODE_IF, keyword);
  node->a = parse_test(p);
  node->b = parse_body(p);
  if (consume(p, "else"))
    node->c = parse_body(p);
  emit(p, node);
}

// while = ("while" | "switch") test breakable
static void parse_while(Parser *p, Token *keyword) {
  Node *node = new_node(p, is(keyword, "while") ? NODE_FOR : NODE_SWITCH, keyword);
  node->a = parse_test(p);
  node->b = parse_breakable(p, node->kind == NODE_FOR);
  emit(p, node);
}

// do = "do" breakable "while" test ";"
static void parse_do(Parser *p, Token *keyword) {
  Node *node = new_node(p, NODE_DO, keyword);
  node->b = parse_breakable(p, true);
  expect(p, "while");
  node->a = parse_test(p);
  expect(p, ";");
  emit(p, node);
}

// point-loop-body = breakable, after a first clause that declares `Point point`
static void parse_point_loop_body(Parser *p) {
  emit(p, parse_breakable(p, true));
}

// for = "for" "(" (declaration | expression? ";") expression? ";" expression? ")" breakable
static void parse_for(Parser *p, Token *keyword) {
  Node *outer = open_block(p, keyword), *node = new_node(p, NODE_FOR, keyword);
  Range resumed = enter(p, expect_group(p, "("));
  bool declares_point = false;
  if (at_declaration(p))
    declares_point = parse_declaration(p);
  else if (!consume(p, ";")) {
    emit_expression(p, parse_expression(p));
    expect(p, ";");
  }
  if (!is(peek(p), ";"))
    check_condition(p, node->a = parse_expression(p));
  expect(p, ";");
  node->c = p->at < p->end ? parse_expression(p) : NULL;
  leave(p, resumed);
  if (declares_point) {
    Node *header = open_block(p, keyword);
    with_implicit_variables(p, keyword, quote(p, keyword, "0, 0, 0"), parse_point_loop_body);
    node->b = close_block(p, header);
  } else
    node->b = parse_breakable(p, true);
  emit(p, node);
  emit(p, close_block(p, outer));
}

// A label is a statement of its own, but what follows it belongs to the same `if` or loop.
static void emit_label(Parser *p, Node *label) {
  expect(p, ":");
  emit(p, label);
  if (p->at < p->end && !at_declaration(p))
    parse_statement(p);
}

// case = ("case" conditional ("..." conditional)? | "default") ":" statement?
static void parse_case(Parser *p, Token *keyword) {
  Node *node = new_node(p, NODE_CASE, keyword);
  if (is(keyword, "case")) {
    node->a = parse_conditional(p);
    node->b = consume(p, "...") ? parse_conditional(p) : NULL;
  }
  if (!p->context.breaks)
    fail_at(p, keyword, "'%s' must be inside a switch", keyword->name->chars);
  emit_label(p, node);
}

// label-name = identifier
// Each copy that foreach_dimension() makes has labels of its own.
static const char *parse_label_name(Parser *p) {
  const Token *name = expect_identifier(p);
  return name->turn.copy ? arena_format(p->arena, "%s_%d", name->name->chars, name->turn.copy)
                         : name->name->chars;
}

// goto = "goto" label-name ";"
static void parse_goto(Parser *p, Token *keyword) {
  Node *node = new_node(p, NODE_GOTO, keyword);
  node->text = parse_label_name(p);
  expect(p, ";");
  emit(p, node);
}

// break = "break" ";"
static void parse_break(Parser *p, Token *keyword) {
  Range action = p->context.break_action;
  expect(p, ";");
  if (action.begin) {
    statements_of(p, quote(p, keyword, "%R; continue;", action));
    return;
  }
  if (!p->context.breaks && p->context.loop)
    fail_at(p, keyword,
            "'break' cannot leave a grid loop, whose cells run at once: use 'continue', "
            "or record the event with a reduction");
  if (!p->context.breaks)
    fail_at(p, keyword, "'break' must be inside a loop or a switch");
  emit(p, new_node(p, NODE_BREAK, keyword));
}

// continue = "continue" ";"
static void parse_continue(Parser *p, Token *keyword) {
  if (!p->context.loops && !p->context.loop)
    fail_at(p, keyword, "'continue' must be inside a loop");
  expect(p, ";");
  emit(p, new_node(p, NODE_CONTINUE, keyword));
}

// return = "return" (braces | expression)? ";" | macro-return
static void parse_return(Parser *p, Token *keyword) {
  if (parse_macro_return(p, keyword))
    return;
  if (p->context.loop)
    fail_at(p, keyword,
            "'return' cannot leave a grid loop, whose cells run at once: record the "
            "event with a reduction, and return after the loop");
  Node *node = new_node(p, NODE_RETURN, keyword);
  Type *result = p->context.function->type->base;
  if (!is(peek(p), ";")) {
    node->a = is(peek(p), "{") ? parse_value(p, result) : parse_expression(p);
    if (result->kind != TYPE_VOID)
      check_assignable(p, result, node->a);
  } else if (p->context.in_event)
    node->a = make_integer(p, node->place, 0);
  expect(p, ";");
  emit(p, node);
}

// verbatim = ("asm" | "_Static_assert" | "__attribute__") anything ";"
static void parse_verbatim(Parser *p, Token *keyword) {
  p->at = keyword;
  Range statement = {keyword, keyword};
  while (statement.end < p->end && !is(statement.end, ";"))
    statement.end = after(statement.end);
  if (is(keyword, "__attribute__") && statement.end != after(keyword + 1)) {
    parse_declaration(p);
    return;
  }
  p->at = statement.end;
  statement.end = expect(p, ";") + 1;
  for (const Token *token = statement.begin; token < statement.end; token++)
    if (token->kind == TOKEN_WORD && lookup(p, token->name)) {
      use_symbol(p, lookup(p, token->name));
      lookup(p, token->name)->usage.escapes = true; // no pass sees into the text
    }
  Node *node = new_node(p, NODE_VERBATIM, keyword);
  node->text = range_text(p->arena, statement, " ");
  emit(p, node);
}

// keyword-statement = if | for | while | do | case | goto | break | continue | return | verbatim
static bool parse_keyword_statement(Parser *p) {
  static const struct {
    const char *keyword;
    void (*parse)(Parser *p, Token *keyword);
  } kinds[] = {{"if", parse_if},
               {"for", parse_for},
               {"return", parse_return},
               {"while", parse_while},
               {"switch", parse_while},
               {"do", parse_do},
               {"case", parse_case},
               {"default", parse_case},
               {"goto", parse_goto},
               {"break", parse_break},
               {"continue", parse_continue},
               {"asm", parse_verbatim},
               {"_Static_assert", parse_verbatim},
               {"__attribute__", parse_verbatim}};
  for (size_t at = 0; at < sizeof kinds / sizeof *kinds; at++)
    if (keyword_is(peek(p), kinds[at].keyword)) {
      kinds[at].parse(p, take_token(p));
      return true;
    }
  return false;
}

// basilisk-statement = leaf-sums | macro-statement | foreach-dimension | grid-loop | iterator
//                    | einstein-sum
static bool parse_basilisk_statement(Parser *p) {
  return peek(p)->kind == TOKEN_WORD && is(peek_at(p, 1), "(") &&
         (parse_leaf_sums(p) || parse_macro_statement(p) || parse_foreach_dimension(p) ||
          parse_grid_loop(p) || parse_iterator(p) || parse_einstein_sum(p));
}

// expression-statement = expression ";"
static void parse_expression_statement(Parser *p) {
  const Token *first = peek(p);
  if (is_identifier(first) && is(peek_at(p, 1), "(") && !lookup(p, first->name) &&
      !first->name->macro && is_head(p, p->at) && after(p->at + 1)->line == first->line)
    fail_at(p, first, "unknown loop or macro '%s': check its spelling, or include its header",
            first->name->chars);
  if (at_declaration(p))
    fail_at(p, first, "a declaration cannot stand alone here: put it in braces");
  Node *expression = parse_expression(p);
  expect(p, ";");
  // A macro has left its value in a variable, which the program is free to ignore.
  if (is_identifier(first) && first->name->macro && expression->kind == NODE_NAME)
    expression = expression_of(p, quote(p, first, "(void) %N", expression));
  expression->place = place_of(first);
  emit_expression(p, expression);
}

// statement = "{" statements "}" | pragma statement? | label-name ":" statement? | ";"
//           | basilisk-statement | keyword-statement | expression-statement
void parse_statement(Parser *p) {
  Token *first = peek(p);
  nest(p);
  if (is(first, "{"))
    emit(p, parse_body(p));
  else if (first->kind == TOKEN_PRAGMA) {
    Node *node = new_node(p, NODE_VERBATIM, first);
    node->text = range_text(p->arena, single(take_token(p)), "");
    emit(p, node);
    if (p->at < p->end && !at_declaration(p))
      parse_statement(p);
  } else if (is_identifier(first) && is(peek_at(p, 1), ":")) {
    Node *label = new_node(p, NODE_LABEL, first);
    label->text = parse_label_name(p);
    name_of(p, label->text)->labels = p->context.loop;
    emit_label(p, label);
  } else if (!consume(p, ";") && !parse_basilisk_statement(p) && !parse_keyword_statement(p))
    parse_expression_statement(p);
  p->nesting--;
}
