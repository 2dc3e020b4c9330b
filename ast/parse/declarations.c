// Declarations, function definitions, and the file as a whole.
#include "ast/parse/parser.h"

// Defaults and names stand in whichever declaration of a function gave them.
static void inherit_parameters(const Type *earlier, const Type *later) {
  if (earlier->parameters.count != later->parameters.count)
    return;
  for (int at = 0; at < later->parameters.count; at++) {
    Symbol *old = earlier->parameters.items[at], *parameter = later->parameters.items[at];
    if (!parameter->default_value)
      parameter->default_value = old->default_value;
    if (!parameter->name)
      parameter->name = old->name;
  }
}

static Symbol *redeclare(Parser *p, const Token *name, Symbol *symbol, SymbolKind kind,
                         Type *type) {
  const Type *old = symbol->type;
  if (symbol->kind != kind || kind == SYMBOL_ENUMERATOR || old->kind != type->kind ||
      old->record != type->record || (!symbol->is_global && kind == SYMBOL_VARIABLE))
    fail_at(p, name, "'%s' is already declared, at %s:%d: choose another name", symbol->name,
            symbol->place.file, symbol->place.line);
  if (kind == SYMBOL_FUNCTION)
    inherit_parameters(old, type);
  bool says_less = (kind == SYMBOL_FUNCTION && !type->has_prototype) ||
                   (type->kind == TYPE_ARRAY && type->length < 0);
  if (!says_less && !symbol->definition)
    symbol->type = type;
  return symbol;
}

Symbol *declare(Parser *p, const Token *name, SymbolKind kind, Type *type, bool is_extern) {
  int depth = scope_depth(p);
  const Binding *known = visible(p, name->name->binding);
  while (is_extern && known && known->depth > 0)
    known = known->hidden;
  Symbol *symbol;
  if (known && !known->symbol->usage.gives_way && (is_extern || known->depth == depth))
    symbol = redeclare(p, name, known->symbol, kind, type);
  else {
    symbol = arena_take(p->arena, sizeof *symbol);
    *symbol = (Symbol){.kind = kind,
                       .name = name->name->chars,
                       .type = type,
                       .place = place_of(name),
                       .is_global = depth == 0 || is_extern,
                       .is_system = p->in_system_header};
    if (symbol->is_global)
      bind_name(p, &name->name->binding, symbol, NULL, 0);
    else {
      symbol->loop = p->context.loop;
      symbol->usage.block = p->context.block;
    }
  }
  if (depth > 0)
    bind_name(p, &name->name->binding, symbol, NULL, depth);
  return symbol;
}

static Role role_named(const Token *name) {
  static const char *const names[] = {"", "scalar", "vector", "tensor", "Point"};
  for (Role role = ROLE_SCALAR; role <= ROLE_POINT; role++)
    if (is(name, names[role]))
      return role;
  return ROLE_NONE;
}

// The rest of the translator counts on the shape of the core's handles.
static bool has_shape(const Parser *p, const Record *record, Role role) {
  if (role == ROLE_POINT)
    return true;
  if (record->members.count != (role == ROLE_SCALAR ? 1 : p->options->dimension))
    return false;
  EACH(Member, member, record->members) {
    const char name[] = {role == ROLE_SCALAR ? 'i' : (char)('x' + member_at), '\0'};
    if (!member->name || strcmp(member->name, name) != 0 || type_role(member->type) != role - 1 ||
        (role == ROLE_SCALAR && member->type->kind != TYPE_INT))
      return false;
  }
  return true;
}

static Symbol *declare_typedef(Parser *p, const Token *name, Type *type, const char *attributes) {
  Type *named = type_copy(p->arena, type);
  if (attributes && (strstr(attributes, "vector_") || strstr(attributes, "mode")))
    *named = (Type){0}; // no longer the number that it is written as
  named->spelling = name->name->chars;
  Role role = scope_depth(p) == 0 ? role_named(name) : ROLE_NONE;
  if (role && type->record && !type->record->role && has_shape(p, type->record, role))
    type->record->role = role;
  if (is(name, "TeguEventEntry"))
    offer_type(p, name, "Event", named);
  return declare(p, name, SYMBOL_TYPEDEF, named, false);
}

static Node *new_declaration(Parser *p, const Specifiers *specifiers, const Token *name,
                             Type *type) {
  Node *node = new_node(p, NODE_DECLARATION, name);
  node->text = specifiers->storage;
  node->type = type;
  node->attributes = parse_attributes(p, specifiers->attributes);
  bool is_function = type->kind == TYPE_FUNCTION;
  bool is_nested = is(peek(p), "{") || specifiers->is_auto;
  if (is_function && specifiers->is_auto)
    node->text = "auto ";
  if (specifiers->is_typedef)
    node->symbol = declare_typedef(p, name, type, node->attributes);
  else
    node->symbol = declare(p, name, is_function ? SYMBOL_FUNCTION : SYMBOL_VARIABLE, type,
                           specifiers->is_extern || (is_function && !is_nested));
  node->symbol->is_static |= specifiers->is_static;
  node->symbol->usage.may_be_unused |= name->generated;
  if (node->attributes && !p->in_system_header &&
      (strstr(node->attributes, "structor") || strstr(node->attributes, " used")))
    list_push(p->arena, &p->root.uses, node->symbol);
  return node;
}

// ---- Functions

static bool is_point(const Symbol *symbol) {
  return symbol->name && strcmp(symbol->name, "point") == 0 &&
         type_role(symbol->type) == ROLE_POINT;
}

// function-body = "{" statements "}"
static void parse_function_body(Parser *p, const Token *name, Node *node) {
  bool takes_point = false;
  Node *outer = open_block(p, peek(p));
  EACH(Symbol, parameter, node->type->parameters)
    if (parameter->name) {
      bind_name(p, &name_of(p, parameter->name)->binding, parameter, NULL, p->depth);
      takes_point |= is_point(parameter);
    }
  if (is(name, "main") && !outer)
    statements_of(p, quote(p, name, "tegu_setup();"));
  Range resumed = enter(p, expect_group(p, "{"));
  if (takes_point && !name->generated)
    with_implicit_variables(p, name, quote(p, name, "0, 0, 0"), parse_statements);
  else
    parse_statements(p);
  leave(p, resumed);
  node->a = close_block(p, outer);
}

// function = specifiers declarator function-body
static void parse_function(Parser *p, const Token *name, Node *node) {
  Symbol *symbol = node->symbol;
  if (p->in_system_header) {
    expect_group(p, "{");
    return;
  }
  if (symbol->kind != SYMBOL_FUNCTION || symbol->definition)
    fail_at(p, name, "'%s' is already defined, at %s:%d: choose another name", symbol->name,
            symbol->place.file, symbol->place.line);
  if (p->context.loop)
    fail_at(p, name, "a function cannot be defined in a grid loop: move it to file scope");
  if (is(name, "main") && symbol->is_global)
    parse_on_the_side(p, quote(p, name, "static void tegu_setup(void);"), (Context){0});
  Context outer = p->context;
  node->kind = NODE_FUNCTION;
  if (symbol->is_global) {
    symbol->definition = node;
    symbol->type = node->type;
    p->context.owner = symbol;
  } else // GNU's nested function, which is known to the host alone
    p->context = (Context){.block = outer.block, .owner = outer.owner};
  p->context.function = symbol;
  p->context.hidden_depth = outer.hidden_depth;
  parse_function_body(p, name, node);
  p->context = outer;
  emit(p, node);
}

// ---- Variables

// initial-value = "=" initializer
static void parse_initial_value(Parser *p, const Specifiers *specifiers, Node *node) {
  Symbol *symbol = node->symbol, *owner = p->context.owner;
  if (symbol->kind != SYMBOL_VARIABLE)
    fail_at(p, p->at - 1, "only a variable can be given a value, and '%s' is none", symbol->name);
  if (symbol->initializer)
    fail_at(p, p->at - 1, "'%s' already has a value, from %s:%d: set the new one in main()",
            symbol->name, symbol->initializer->place.file, symbol->initializer->place.line);
  if (symbol->is_global && !owner)
    p->context.owner = symbol;
  p->target = symbol->name;
  node->a = parse_initializer(p, node->type);
  if (node->type->kind == TYPE_ARRAY && node->a->type->kind == TYPE_ARRAY &&
      !node->type->length_node && node->type->length < 0) {
    symbol->type = node->type = type_copy(p->arena, node->type);
    node->type->length = node->a->type->length;
  }
  if (specifiers->is_inferred && node->a->type->kind != TYPE_UNKNOWN)
    symbol->type = node->type = type_decayed(p->arena, node->a->type);
  if (symbol->is_global || symbol->is_static)
    fold_handles(p, node->a);
  symbol->initializer = node->a;
  p->context.owner = owner;
}

// static-file = "static" "FILE" "*" identifier "=" value
// `static FILE * f = fopen (...)` opens on first use, and again when a new run starts. Only the
// first rank opens the file itself.
static bool parse_static_file(Parser *p, Token *name, Node *node) {
  const Type *base = node->type->kind == TYPE_POINTER ? node->type->base : NULL;
  if (!p->context.block || !node->symbol->is_static || !base || !base->spelling ||
      strcmp(base->spelling, "FILE") != 0 || !consume(p, "="))
    return false;
  Range value = skip_value(p), file = single(name);
  emit(p, node);
  if (is(value.end - 1, "0") || (is(value.end - 1, ")") && is(value.end - 2, "0")))
    return true; // NULL, which the program tests itself
  statements_of(p, quote(p, name, "if (!%R %s) %R = %s (%R);", file,
                         p->context.in_event ? "|| i == 0" : "", file,
                         p->options->mpi ? "tegu_rank > 0 ? fopen(\"/dev/null\", \"w\") :" : "",
                         value));
  return true;
}

static bool is_new_side(const Parser *p, const Node *node) {
  return !p->context.block && node->symbol->kind == SYMBOL_VARIABLE && !*node->text &&
         node->type->spelling && strcmp(node->type->spelling, "bid") == 0;
}

// declaration = specifiers (field-declaration | declarator initial-value?),* ";"
//             | static-file ";" | function
bool parse_declaration(Parser *p) {
  Specifiers specifiers = parse_specifiers(p);
  bool declares_point = false;
  if (consume(p, ";"))
    return false;
  do {
    Token *name;
    Type *type = parse_declarator(p, specifiers.type, &name);
    if (!name)
      fail_expected(p, "a name");
    if (parse_field_declaration(p, &specifiers, name, type))
      continue;
    if (p->context.block)
      fix_lengths(p, name, type);
    Node *node = new_declaration(p, &specifiers, name, type);
    if (type->kind == TYPE_FUNCTION && is(peek(p), "{")) {
      parse_function(p, name, node);
      return false;
    }
    if (parse_static_file(p, name, node))
      continue;
    if (consume(p, "="))
      parse_initial_value(p, &specifiers, node);
    else if (is_new_side(p, node))
      add_setup(p, quote(p, name, "%R = tegu_new_side();", single(name)));
    declares_point |= is_point(node->symbol) && !name->generated;
    emit(p, node);
  } while (consume(p, ","));
  expect(p, ";");
  return declares_point;
}

// ---- File scope

static void emit_verbatim(Parser *p, Token *first) {
  Node *node = new_node(p, NODE_VERBATIM, first);
  node->text = range_text(p->arena, (Range){first, p->at}, " ");
  node->integer = first->is_system;
  emit(p, node);
}

static bool skip_verbatim(Parser *p) {
  if (peek(p)->kind == TOKEN_PRAGMA) {
    take_token(p);
    return true;
  }
  if (!keyword_is(peek(p), "_Static_assert") && !keyword_is(peek(p), "asm"))
    return false;
  take_token(p);
  Range group = expect_group(p, "(");
  for (const Token *token = group.begin; token < group.end; token++)
    if (token->kind == TOKEN_WORD && lookup(p, token->name))
      use_symbol(p, lookup(p, token->name));
  expect(p, ";");
  return true;
}

// outer-condition = condition ";"
// `s[left] = ...;`, which runs before main(). It is parsed here, as the body of a function.
static bool parse_outer_condition(Parser *p) {
  Token *first = peek(p);
  const Symbol *field = is_identifier(first) ? lookup(p, first->name) : NULL;
  if (!field || field->kind != SYMBOL_VARIABLE)
    return false;
  if (!is_handle(field->type) || is(peek_at(p, 1), "="))
    fail_at(p, first, "a statement cannot stand outside a function: move it into main()");
  int number = p->serial++;
  Range statement = skip_statement(p);
  parse_on_the_side(p,
                    quote(p, first, "static void tegu_condition_%d(void) {%R}", number, statement),
                    (Context){0});
  add_setup(p, quote(p, first, "tegu_condition_%d();", number));
  return true;
}

// external = ";" | pragma | verbatim | macro-definition | foreach-dimension | event
//          | attribute-block | outer-condition | "trace"? declaration
void parse_external(Parser *p) {
  Token *first = peek(p);
  if (consume(p, ";") || (!starts_type(p, 0) && consume(p, "trace")))
    return;
  if (skip_verbatim(p))
    emit_verbatim(p, first);
  else if (first->is_system) {
    p->in_system_header = true;
    parse_declaration(p);
    p->in_system_header = false;
    emit_verbatim(p, first);
  } else if (!parse_macro_definition(p) && !parse_foreach_dimension(p) && !parse_event(p) &&
             !parse_attribute_block(p) && !parse_outer_condition(p)) {
    if (is_identifier(first) && !starts_type(p, 0) && !is(first, "main") &&
        (is(peek_at(p, 1), "[") || is(peek_at(p, 1), ".")))
      fail_at(p, first, "unknown field '%s': declare it first, or include its solver",
              first->name->chars);
    parse_declaration(p);
  }
}

static void define_setup(Parser *p, const Token *at) {
  Tokens tokens = {0};
  add_quoted(p, &tokens, at, "static void tegu_setup(void) { %s",
             name_of(p, "tegu_start_core")->binding ? "tegu_start_core();" : "");
  EACH(Range, statement, p->setup)
    add_range(p, &tokens, *statement);
  add_quoted(p, &tokens, at, "}");
  parse_on_the_side(p, finish(p, &tokens, at), (Context){0});
}

// unit = external*
void parse_unit(Parser *p, Range source) {
  add_keywords(p);
  enter(p, source);
  find_later_definitions(p, source);
  while (p->at < p->end)
    parse_external(p);
  Symbol *entry = lookup(p, name_of(p, "main"));
  if (entry && entry->definition)
    use_symbol(p, entry);
  if (name_of(p, "tegu_setup")->binding)
    define_setup(p, source.end);
}
