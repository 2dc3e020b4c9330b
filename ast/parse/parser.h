// The parser's state, and what its files share. It makes one pass, and lowers as it goes: a
// Basilisk construct is rewritten into plainer tokens with `quote`, which are parsed in its place.
//
// Each parsing function has its grammar rule above it. There "x" is a token, x? is optional, x* and
// x+ repeat, and x,* and x,+ repeat with commas between. A caller may already have read the start.
#ifndef TEGU_AST_PARSE_PARSER_H
#define TEGU_AST_PARSE_PARSER_H

#include "ast/lex/tokens.h"

typedef struct Binding {
  struct Binding *hidden; // the outer meaning of the same name
  struct Binding **slot;
  Symbol *symbol; // or, for a tag:
  Type *type;
  int depth;
} Binding;

typedef enum {
  KEYWORD_OTHER,
  KEYWORD_STORAGE,
  KEYWORD_QUALIFIER,
  KEYWORD_BASIC,    // a word of an arithmetic type
  KEYWORD_EXOTIC,   // a word of a type that only the system compiler knows
  KEYWORD_COMPOUND, // struct, union, enum, typeof
  KEYWORD_ATTRIBUTE
} KeywordKind;

typedef struct Keyword {
  const char *spelling;
  KeywordKind kind;
  const char *meaning; // the standard spelling of a GNU alias, else NULL
} Keyword;

// Where the parser stands. A function defined on the side, such as a boundary condition, starts a
// new context.
typedef struct {
  Node *block;        // that statements are added to; NULL at file scope
  Symbol *function;   // being defined, or NULL
  Symbol *owner;      // the global that names are counted as used by, or NULL
  Loop *loop;         // the enclosing grid loop, or NULL
  int hidden_depth;   // locals down to this depth are out of sight
  int loops, breaks;  // enclosing statements, within the grid loop, that take `continue`, `break`
  Range break_action; // what `break` does in the statement of a macro; NULL begin: plain C
  struct Hoisted *hoisted; // the macro that `return` belongs to, or NULL
  int normal;              // the direction that `.n` means
  Node *diagonal;          // the field of diagonalize(), or NULL
  Range indices;           // the letters of einstein_sum()
  bool in_event, in_later_macro;
} Context;

// A call to a function that has no declaration.
typedef struct {
  Token name;
  const Symbol *caller;
  bool is_about_cell;
} Stranger;

typedef struct {
  Unit *unit;
  Arena *arena;
  const TranslateOptions *options;
  Names names;
  Token *at, *end; // what is left of the range being parsed
  Token nothing;   // what peek() gives at its end
  int nesting, serial;
  int tallest;   // the greatest height of an expression in the current ({ })
  List bindings; // Binding, innermost last
  int depth;     // of scopes; 0 at file scope
  bool in_system_header;
  Context context;
  Symbol root;        // uses what must be printed whatever else is
  List strangers;     // Stranger
  List setup;         // Range: statements that run before main()
  int fields, slots;  // file-scope fields, and constants, numbered so far
  const char *target; // the variable being assigned, which names a `new` field
} Parser;

typedef struct {
  Type *type;
  const char *storage;    // keywords, each followed by a space
  const char *attributes; // or NULL
  bool is_typedef, is_static, is_extern, is_auto, is_inferred;
} Specifiers;

// ---- parser.c: the cursor, templates and scopes

#define fail_at(p, token, ...) unit_fail((p)->unit, place_of(token), __VA_ARGS__)

Token *peek_at(Parser *p, int distance);
Token *peek(Parser *p);
Token *take_token(Parser *p);
bool consume(Parser *p, const char *spelling);
Token *expect(Parser *p, const char *spelling);
Token *expect_identifier(Parser *p);
Range expect_group(Parser *p, const char *opener); // skips it, and gives what is inside
List split_list(Parser *p, Range range);           // of parameters or arguments, each a Range
_Noreturn void fail_expected(Parser *p, const char *what);
bool is_identifier(const Token *token);
Name *name_of(Parser *p, const char *chars);
void nest(Parser *p); // undo with p->nesting--

// Parses `range` next. Give the result to leave(), which checks that all of it was taken.
Range enter(Parser *p, Range range);
void leave(Parser *p, Range resumed);

void add_token(Parser *p, Tokens *out, const Token *token);
void add_range(Parser *p, Tokens *out, Range range);
// Adds the tokens of `format`, placed at `at`. It takes %s (text), %d (int), %R (Range), %N (Node
// *, copied) and %T (Type *). Text and numbers can be part of a word.
void add_quoted(Parser *p, Tokens *out, const Token *at, const char *format, ...);
Range quote(Parser *p, const Token *at, const char *format, ...);
Range finish(Parser *p, Tokens *tokens, const Token *at);
Range relocated(Parser *p, Range range, const Token *at); // a copy that stands at `at`

int scope_depth(const Parser *p); // where a declaration binds its name: 0 at file scope
void open_scope(Parser *p);
void close_scope(Parser *p);
void bind_name(Parser *p, Binding **slot, Symbol *symbol, Type *type, int depth);
Binding *visible(const Parser *p, Binding *binding);
Symbol *lookup(Parser *p, const Name *name);
Symbol *core_symbol(Parser *p, const Token *at, const char *name); // a global that must exist
Type *core_type(Parser *p, const Token *at, Role role);
void use_symbol(Parser *p, Symbol *symbol);
void emit(Parser *p, Node *statement); // to the current block, or the unit
Node *new_node(Parser *p, NodeKind kind, const Token *at);
// Parses declarations as if they stood at file scope, before the current function.
void parse_on_the_side(Parser *p, Range declarations, Context context);

// ---- specifiers.c, declarators.c, declarations.c, initializers.c

void add_keywords(Parser *p);
bool keyword_is(const Token *token, const char *meaning);
bool starts_type(Parser *p, int distance);
Specifiers parse_specifiers(Parser *p);
const char *parse_attributes(Parser *p, const char *earlier);
void apply_qualifier(Type *type, const Token *token);
// Sets `name` to NULL for an abstract declarator.
Type *parse_declarator(Parser *p, Type *type, Token **name);
void fix_lengths(Parser *p, const Token *at, Type *type); // of the arrays that a block declares
Type *parse_type_name(Parser *p);
Symbol *declare(Parser *p, const Token *name, SymbolKind kind, Type *type, bool is_extern);
// True if it declared the `Point point` of the rest of the block.
bool parse_declaration(Parser *p);
void parse_external(Parser *p);
void parse_unit(Parser *p, Range source);
// A value for `type`, braced or not. The result of braces for an open array has its length.
Node *parse_initializer(Parser *p, Type *type);
void fold_handles(Parser *p, Node *node); // in the initializer of a static variable
// The numbers of the members that lead to `name`, through anonymous ones; 0 if there is none.
enum { MAX_MEMBER_PATH = 8 };
int find_member(const Record *record, const char *name, int *path, int room);

// ---- expressions.c, operators.c, literals.c, calls.c

Node *parse_expression(Parser *p);
Node *parse_assignment(Parser *p);
Node *parse_conditional(Parser *p);
Node *parse_value(Parser *p, Type *type); // an expression, or braces that take the type
Node *expression_of(Parser *p, Range range);
Node *value_of(Parser *p, Range range, Type *type);
int64_t parse_constant(Parser *p);
bool is_assignment(const Token *token, Operator *op);
Node *parse_literal(Parser *p); // a number, character or string
Node *parse_call(Parser *p, Node *callee);
Node *parse_builtin(Parser *p); // NULL if the next word is none
// The number of the parameter that an argument names, which is then cut from it; else -1.
int named_parameter(Range *argument, const List *parameters);

Node *finished(Parser *p, Node *node, Type *type); // sets the type, and checks the height
Node *make_integer(Parser *p, Place place, int64_t value);
Node *make_name(Parser *p, Place place, Symbol *symbol);
Node *make_unary(Parser *p, Place place, Operator op, Node *a);
Node *make_binary(Parser *p, Place place, Operator op, Node *a, Node *b);
Node *make_assign(Parser *p, Place place, Operator op, Node *a, Node *b);
Node *make_conditional(Parser *p, Place place, Node *a, Node *b, Node *c);
Node *make_member(Parser *p, Place place, Node *a, const char *name); // NULL if there is none
Node *make_index(Parser *p, Place place, Node *a, Node *b);
Node *make_literal(Parser *p, Node *braces);
void add_entry(Parser *p, Node *braces, int64_t number, Node *value);
void note_assignment(Parser *p, Node *target);
void check_assignable(Parser *p, Type *type, const Node *value);
void check_condition(Parser *p, const Node *value);
const char *type_text(Parser *p, const Type *type);

// ---- statements.c

Node *open_block(Parser *p, const Token *at); // and a scope; returns what close_block() takes
Node *close_block(Parser *p, Node *outer);    // returns the block, not yet emitted
void parse_statement(Parser *p);
void parse_statements(Parser *p); // all that are left of the range
void statements_of(Parser *p, Range range);
Node *parse_body(Parser *p); // one statement, as a block
Range skip_statement(Parser *p);

// ---- Basilisk's constructs. A `bool parse_` function returns false if none of its kind is next.

// macros.c
void find_later_definitions(Parser *p, Range source);
bool parse_macro_definition(Parser *p);
bool parse_macro_statement(Parser *p);
Node *parse_macro_value(Parser *p); // NULL if the next word is no such macro
bool parse_macro_return(Parser *p, const Token *at);
Token *skip_external(Token *at, Token *end);

// rotation.c
Turn turn_by(const Parser *p, int steps, int directions);
int turned_direction(Turn turn, int direction);
void turn_token(Parser *p, Tokens *tokens, Turn inner); // the last one
Range turn_range(Parser *p, Range range, Turn inner);
bool parse_foreach_dimension(Parser *p);
int side_direction(const Token *token); // of `left`, `top`...; else -1

// fields.c
bool is_handle(const Type *type);
bool parse_field_declaration(Parser *p, const Specifiers *specifiers, Token *name, Type *type);
Node *parse_new(Parser *p);                        // NULL if no `new` is next
Node *parse_constant_field(Parser *p, Type *type); // the value after `=`, as a handle
Range skip_value(Parser *p);                       // up to a comma or semicolon
Node *parse_field_list(Parser *p, Type *element);  // `element` may be NULL
bool parse_attribute_block(Parser *p);
void add_setup(Parser *p, Range statement);

// access.c
bool has_point(Parser *p);
Node *parse_field_access(Parser *p, Node *field, Range written);
Node *parse_member(Parser *p, Node *object);
Node *parse_stencil_call(Parser *p); // val(), fine()...; NULL if the next word is none

// internals.c
void offer_type(Parser *p, const Token *at, const char *name, Type *type); // until it is declared
Node *parse_block_offset(Parser *p, const Token *at);  // after `at`; NULL if it is none
Node *parse_internal_name(Parser *p, const Token *at); // after `at`; NULL if it is none

// reductions.c
void parse_reduction(Parser *p, Loop *loop); // after its keyword
void reduce_over_ranks(Parser *p, const Token *at, Range clauses);

// implicit.c: x, y, Delta and their like, around what `parse` reads. `steps` holds ig, jg and kg,
// or has a NULL begin to keep those in scope.
void with_implicit_variables(Parser *p, const Token *at, Range steps, void (*parse)(Parser *));

bool parse_grid_loop(Parser *p);                              // loops.c
bool parse_leaf_sums(Parser *p);                              // leaves.c
bool parse_iterator(Parser *p);                               // iterators.c
Node *parse_condition(Parser *p, Node *field, Range written); // conditions.c
bool parse_event(Parser *p);                                  // events.c
bool parse_einstein_sum(Parser *p);                           // einstein.c
int einstein_index(const Parser *p, const Token *letter);     // or -1

#endif
