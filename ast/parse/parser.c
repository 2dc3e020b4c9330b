// The cursor over tokens, token templates, and scopes.
#include "ast/parse/parser.h"

Token *peek_at(Parser *p, int distance) {
  if (distance < p->end - p->at)
    return p->at + distance;
  p->nothing.file = p->end->file;
  p->nothing.line = p->end->line;
  return &p->nothing;
}

Token *peek(Parser *p) {
  return peek_at(p, 0);
}

Token *take_token(Parser *p) {
  if (p->at >= p->end)
    fail_expected(p, "more");
  return p->at++;
}

bool consume(Parser *p, const char *spelling) {
  if (p->at >= p->end || !is(p->at, spelling))
    return false;
  p->at++;
  return true;
}

void fail_expected(Parser *p, const char *what) {
  const Token *found = p->at < p->end ? p->at : p->end;
  if (found->kind == TOKEN_END)
    fail_at(p, found, "expected %s here", what);
  fail_at(p, found, "expected %s before '%.40s'", what, found->name->chars);
}

Token *expect(Parser *p, const char *spelling) {
  if (consume(p, spelling))
    return p->at - 1;
  // The semicolon belongs to the line of what it ends. Something has always been read by then.
  if (*spelling == ';')
    fail_at(p, p->at - 1, "expected ';' after '%.40s'", p->at[-1].name->chars);
  fail_expected(p, arena_format(p->arena, "'%s'", spelling));
}

bool is_identifier(const Token *token) {
  return token->kind == TOKEN_WORD && !token->name->keyword;
}

Token *expect_identifier(Parser *p) {
  if (!is_identifier(peek(p)))
    fail_expected(p, "a name");
  return p->at++;
}

Range expect_group(Parser *p, const char *opener) {
  Token *bracket = expect(p, opener);
  p->at = after(bracket);
  return inside(bracket);
}

List split_list(Parser *p, Range range) {
  List items = range_split(p->arena, range, ",");
  if (items.count > MAX_ITEMS)
    fail_at(p, range.begin, "this list has more than %d items: use an array", MAX_ITEMS);
  return items;
}

Name *name_of(Parser *p, const char *chars) {
  return names_intern(&p->names, chars, strlen(chars));
}

void nest(Parser *p) {
  if (++p->nesting > MAX_NESTING)
    fail_at(p, peek(p), "statements, expressions and macros nest more than %d deep here",
            MAX_NESTING);
}

Range enter(Parser *p, Range range) {
  Range resumed = {p->at, p->end};
  p->at = range.begin;
  p->end = range.end;
  return resumed;
}

void leave(Parser *p, Range resumed) {
  if (p->at < p->end)
    fail_at(p, p->at, "unexpected '%.40s': is a comma or an operator missing before it?",
            p->at->name->chars);
  enter(p, resumed);
}

// ---- Templates

void add_token(Parser *p, Tokens *out, const Token *token) {
  tokens_add(p->arena, out, token);
}

void add_range(Parser *p, Tokens *out, Range range) {
  for (const Token *token = range.begin; token < range.end; token++)
    add_token(p, out, token);
}

static void add_text(Parser *p, Tokens *out, const Token *at, Text *text) {
  int first = out->count;
  if (text->length)
    lex(p->unit, &p->names, text->chars, text->length, place_of(at), out);
  for (int index = first; index < out->count; index++)
    out->items[index].generated = true;
  text->length = 0;
}

static void add_formatted(Parser *p, Tokens *out, const Token *at, const char *format,
                          va_list values) {
  Text text = {.arena = p->arena};
  for (; *format; format++) {
    if (*format != '%' || *++format == '%')
      text_put(&text, format, 1);
    else if (*format == 's')
      text_add(&text, "%s", va_arg(values, const char *));
    else if (*format == 'd')
      text_add(&text, "%d", va_arg(values, int));
    else {
      add_text(p, out, at, &text);
      Token token = {.name = p->nothing.name, .file = at->file, .line = at->line};
      if (*format == 'R') {
        add_range(p, out, va_arg(values, Range));
        continue;
      }
      token.kind = *format == 'N' ? TOKEN_NODE : TOKEN_TYPE;
      if (*format == 'N')
        token.node = va_arg(values, Node *);
      else
        token.type = va_arg(values, Type *);
      add_token(p, out, &token);
    }
  }
  add_text(p, out, at, &text);
}

void add_quoted(Parser *p, Tokens *out, const Token *at, const char *format, ...) {
  va_list values;
  va_start(values, format);
  add_formatted(p, out, at, format, values);
  va_end(values);
}

Range finish(Parser *p, Tokens *tokens, const Token *at) {
  return tokens_finish(p->unit, tokens, place_of(at));
}

Range quote(Parser *p, const Token *at, const char *format, ...) {
  Tokens tokens = {0};
  va_list values;
  va_start(values, format);
  add_formatted(p, &tokens, at, format, values);
  va_end(values);
  return finish(p, &tokens, at);
}

Range relocated(Parser *p, Range range, const Token *at) {
  Range copy = quote(p, at, "%R", range);
  for (Token *token = copy.begin; token < copy.end; token++) {
    token->file = at->file;
    token->line = at->line;
  }
  return copy;
}

// ---- Scopes

int scope_depth(const Parser *p) {
  return p->depth > p->context.hidden_depth ? p->depth : 0;
}

void open_scope(Parser *p) {
  p->depth++;
}

void close_scope(Parser *p) {
  for (; p->bindings.count; p->bindings.count--) {
    Binding *binding = p->bindings.items[p->bindings.count - 1];
    if (binding->depth < p->depth)
      break;
    *binding->slot = binding->hidden;
  }
  p->depth--;
}

void bind_name(Parser *p, Binding **slot, Symbol *symbol, Type *type, int depth) {
  while (depth == 0 && *slot && (*slot)->depth > 0)
    slot = &(*slot)->hidden;
  Binding *binding = arena_take(p->arena, sizeof *binding);
  *binding = (Binding){*slot, slot, symbol, type, depth};
  *slot = binding;
  if (depth > 0)
    list_push(p->arena, &p->bindings, binding);
}

Binding *visible(const Parser *p, Binding *binding) {
  while (binding && binding->depth > 0 && binding->depth <= p->context.hidden_depth)
    binding = binding->hidden;
  return binding;
}

Symbol *lookup(Parser *p, const Name *name) {
  const Binding *binding = visible(p, name->binding);
  return binding ? binding->symbol : NULL;
}

Symbol *core_symbol(Parser *p, const Token *at, const char *name) {
  const Binding *binding = name_of(p, name)->binding;
  while (binding && binding->depth > 0)
    binding = binding->hidden;
  if (!binding)
    fail_at(p, at, "this needs '%s' from Tegu's core headers: compile with qcc", name);
  return binding->symbol;
}

Type *core_type(Parser *p, const Token *at, Role role) {
  static const char *const names[] = {"coord", "scalar", "vector", "tensor", "Point"};
  Symbol *symbol = core_symbol(p, at, names[role]);
  if (symbol->kind != SYMBOL_TYPEDEF || !symbol->type->record || type_role(symbol->type) != role)
    fail_at(p, at, "'%s' is a type of Tegu's core: do not redefine it", names[role]);
  return symbol->type;
}

void use_symbol(Parser *p, Symbol *symbol) {
  Symbol *user = p->context.owner ? p->context.owner : &p->root;
  symbol->usage.mentions++;
  symbol->usage.mentions_in_loops += p->context.loop != NULL;
  if (symbol->is_global && symbol->usage.last_user != user) {
    symbol->usage.last_user = user;
    list_push(p->arena, &user->uses, symbol);
  }
}

void emit(Parser *p, Node *statement) {
  if (!p->in_system_header)
    list_push(p->arena, p->context.block ? &p->context.block->list : &p->unit->items, statement);
}

Node *new_node(Parser *p, NodeKind kind, const Token *at) {
  return node_new(p->arena, kind, place_of(at));
}

// declarations = external*
void parse_on_the_side(Parser *p, Range declarations, Context context) {
  Context outer = p->context;
  p->context = context;
  p->context.hidden_depth = p->depth;
  Range resumed = enter(p, declarations);
  while (p->at < p->end)
    parse_external(p);
  leave(p, resumed);
  p->context = outer;
}
