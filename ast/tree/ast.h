// The program after lowering: typed C, plus grid loops and a few primitives.
//
// Gone by now: macros, foreach_dimension, einstein_sum, named and default arguments, dimensions,
// list literals (compound literals ended by a handle of -1), `for (s in list)`, foreach_neighbor,
// foreach_child, foreach_layer (plain `for` loops), and the implicit variables (plain locals,
// declared where they are used). `scalar`, `vector`, `tensor`, `coord` and `Point` are ordinary
// structs, marked by `Type.role`. Events and boundary expressions are ordinary functions.
// Implicit conversions are not spelled out, and arrays and functions keep their undecayed type.
// The tree shares no nodes, and symbols are told apart by address: names may shadow each other.
#ifndef TEGU_AST_TREE_AST_H
#define TEGU_AST_TREE_AST_H

#include "ast/translate.h"
#include "ast/tree/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Node Node;
typedef struct Symbol Symbol;
typedef struct Type Type;

typedef struct {
  const char *file; // equal names have equal addresses
  int line;
} Place;

typedef enum {
  TYPE_UNKNOWN, // of undeclared names and of what only the system compiler knows (complex, vectors)
  TYPE_VOID,
  TYPE_BOOL,
  TYPE_CHAR,
  TYPE_SHORT,
  TYPE_INT, // enumerations too
  TYPE_LONG,
  TYPE_LONG_LONG,
  TYPE_FLOAT,
  TYPE_DOUBLE,
  TYPE_LONG_DOUBLE,
  TYPE_POINTER,
  TYPE_ARRAY,
  TYPE_FUNCTION,
  TYPE_STRUCT,
  TYPE_UNION
} TypeKind;

// The handles are in order of rank.
typedef enum { ROLE_NONE, ROLE_SCALAR, ROLE_VECTOR, ROLE_TENSOR, ROLE_POINT } Role;

typedef struct {
  const char *name; // NULL for an anonymous struct or union, or for padding bits
  Type *type;
  Node *bits;             // the width of a bit-field, or NULL
  const char *attributes; // GNU attributes and alignment as written, or NULL
} Member;

// Shared by all types that name one struct or union.
typedef struct {
  const char *tag; // made up for an anonymous one outside system headers, else NULL
  List members;    // Member
  bool complete, is_union;
  bool at_file_scope; // its name can be used in any later declaration at file scope
  Role role;
  const char *attributes;
  const Type *numbers;     // see type_numbers()
  int depth;               // of the structs within it
  int64_t size, alignment; // once complete; -1 if only the system compiler knows
  int mark;                // for ast/ir/, 0 at first
} Record;

struct Type {
  TypeKind kind;
  bool is_unsigned, is_const, is_volatile, is_restrict, is_atomic;
  bool is_face, is_vertex, is_symmetric; // as a handle was declared
  bool maybe_constant;                   // `(const)`
  bool is_variadic, has_prototype;
  const char *spelling; // a typedef name, `enum tag` or other text to print in place of the rest
  Type *base;           // what is pointed to, the element, or the result
  int64_t length;       // of an array; -1 if open or variable
  Node *length_node;    // as written, or NULL; a variable length is evaluated at the declaration
  Record *record;
  List parameters; // Symbol, arrays and functions already adjusted to pointers
};

typedef enum { SYMBOL_VARIABLE, SYMBOL_FUNCTION, SYMBOL_ENUMERATOR, SYMBOL_TYPEDEF } SymbolKind;

// What the translator's own passes note about a symbol.
struct Usage {
  int mentions, mentions_in_loops;
  int last_use;      // the index of a statement in the block that declares it
  int first_bit;     // in the sets of the search for scratch variables; 0 if it is no candidate
  Node *block;       // that declares it, for a local
  Symbol *last_user; // the global whose `uses` got it last
  Symbol *stand_in;  // its private copy, in the part being rewritten
  unsigned effects;  // of a function: see find_effects()
  bool escapes;      // code may use it without naming it: see find_exposed()
  bool is_kept;      // a pointer whose value may be stored or returned
  bool may_be_unused, is_implicit;
  bool gives_way; // to a declaration of the same name
  bool is_changed_by_loops, is_scratch, carries_value;
  bool is_local_field, is_copied;
  bool is_inspected; // by warn_of_hazards()
  bool is_searched;  // a function whose parameters have their `is_copied`
  bool is_traced;    // and their `is_kept`
};

// All declarations of one name at file scope share one symbol.
struct Symbol {
  SymbolKind kind;
  const char *name; // equal names have equal addresses; NULL for an unnamed parameter
  Type *type;
  Place place;
  bool is_global; // at file scope, or `extern` in a block
  bool is_static, is_parameter;
  bool is_system;     // first declared in a system header
  bool address_taken; // by `&`; for a function, named other than to call it
  bool is_assigned;   // it or a part of it is the target of an assignment, `++` or `--`
  bool is_reachable;  // a global that the program can use; the others are not printed
  int64_t value;      // of an enumerator
  Node *initializer;  // of a variable, or NULL
  Node *definition;   // the NODE_FUNCTION, or NULL
  struct Loop *loop;  // the grid loop that it is declared in, or NULL
  struct Range *default_value;
  struct Usage usage;
  List uses; // Symbol: the globals that this function or initializer names
  int mark;  // for ast/ir/, 0 at first
};

typedef enum {
  OP_NONE, // plain assignment
  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_REMAINDER,
  OP_SHIFT_LEFT,
  OP_SHIFT_RIGHT,
  OP_BIT_AND,
  OP_BIT_OR,
  OP_BIT_XOR,
  OP_LESS,
  OP_GREATER,
  OP_LESS_EQUAL,
  OP_GREATER_EQUAL,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_AND,
  OP_OR,
  OP_COMMA,
  OP_PLUS,
  OP_NEGATE,
  OP_NOT,
  OP_COMPLEMENT,
  OP_ADDRESS,
  OP_DEREFERENCE,
  OP_INCREMENT,
  OP_DECREMENT
} Operator;

// What the offsets of NODE_FIELD and NODE_MOVE count from.
typedef enum { FROM_POINT, FROM_PARENT, FROM_CHILD } Anchor;

typedef enum {
  // Expressions. Each has a type.
  NODE_INTEGER,     // integer (characters too); text as written, or NULL
  NODE_REAL,        // real; text as written, or NULL
  NODE_STRING,      // text as written, with its quotes
  NODE_NAME,        // symbol, which is NULL for an undeclared name; text
  NODE_UNARY,       // op a
  NODE_POSTFIX,     // a op, OP_INCREMENT or OP_DECREMENT
  NODE_BINARY,      // a op b
  NODE_ASSIGN,      // a op= b
  NODE_CONDITIONAL, // a ? b : c; b is NULL in GNU's `a ?: c`
  NODE_CALL,        // a (list), one argument per parameter
  NODE_MEMBER,      // a.text, member number `integer` (-1: unknown); `p->m` is `(*p).m`
  NODE_INDEX,       // a[b]
  NODE_CAST,        // (type) a
  NODE_SIZEOF,      // of `operand`, the type of a if a is not NULL; see node_constant()
  NODE_LITERAL,     // (type) a, a compound literal; a is a NODE_BRACES
  NODE_BRACES,      // the value of an array or struct `type`: a list of NODE_ENTRY, the rest zero
  NODE_ENTRY,       // element or member number `integer` is a, with all inner braces spelled out
  NODE_STATEMENTS,  // GNU's ({ a }), a being a block
  NODE_OPAQUE,      // for the host alone: `text` with each `$` standing for the next of `list`
  // Field a (a scalar) at the Point b. `list` holds three int offsets and a layer offset, all
  // present; offsets in missing directions are 0. The layer is relative to that of the point.
  NODE_FIELD,
  NODE_MOVE,   // the Point at the three offsets in `list` from the Point b, by `anchor`
  NODE_ASSERT, // a must hold; text is the condition as written

  // Statements.
  NODE_BLOCK,       // { list }; an empty one is the null statement
  NODE_EXPRESSION,  // a;
  NODE_DECLARATION, // one symbol, and its initializer a or NULL; text holds storage class keywords
  NODE_DEFINE_TYPE, // defines the struct or union `operand`; or an enumeration, of NODE_DECLARATION
  NODE_IF,          // if (a) b else c; c may be NULL
  NODE_FOR,         // for (; a; c) b; a and c may be NULL; also `while`. A first clause precedes it
  NODE_DO,          // do b while (a);
  NODE_SWITCH,      // switch (a) b
  NODE_CASE,        // case a: or case a ... b:, a statement of its own; `default:` if a is NULL
  NODE_LABEL,       // text:, a statement of its own
  NODE_GOTO,        // goto text;
  NODE_BREAK,
  NODE_CONTINUE, // outside any inner loop of a grid loop: on to the next point or part
  NODE_RETURN,   // return a; a may be NULL
  NODE_LOOP,     // loop
  NODE_VERBATIM, // text: a pragma, `asm`, or a system header's declaration
  NODE_FUNCTION  // symbol, with the parameters of `type` and the block a; at file scope only
} NodeKind;

struct Node {
  NodeKind kind;
  Operator op;
  Anchor anchor;
  int height; // of an expression's tree
  int letter; // of a member in einstein_sum(): 1 + the place of its letter in the list; else 0
  Place place;
  Type *type, *operand;
  Node *a, *b, *c;
  List list; // Node
  Symbol *symbol;
  const char *text;
  const char *attributes; // of a declaration or function: GNU attributes and `asm` names, or NULL
  struct Loop *loop;
  int64_t integer;
  double real;
};

typedef enum {
  LOOP_CELLS,
  LOOP_FACES,
  LOOP_VERTICES,
  LOOP_LEVEL, // arguments: the level, as for the next two
  LOOP_COARSE_LEVEL,
  LOOP_LEVEL_OR_LEAF,
  LOOP_SET,      // arguments: the set, its first level and its last
  LOOP_BOUNDARY, // arguments: the side
  LOOP_POINT,    // arguments: x, y, z
  LOOP_REGION,   // arguments: box, n; `position` is the sample's place
  LOOP_ITEMS     // arguments: the list; `position` is the item
} LoopKind;

typedef enum { REDUCE_SUM, REDUCE_MIN, REDUCE_MAX, REDUCE_OR } Reducer;

typedef struct {
  Reducer op;
  Symbol *variable; // a number, a struct of numbers, or with `count` an array or pointer
  Node *count;      // of an array section, or NULL
} Reduction;

bool is_extremum(const Reduction *reduction);            // a minimum or a maximum
const Type *reduced_element(const Reduction *reduction); // the variable's type, or its elements'
int numbers_per_element(const Reduction *reduction);
const char *reduction_kind(Arena *arena,
                           const Reduction *reduction); // its TeguHostType, TeguOperator

typedef struct {
  Node *body;   // a block that starts with the implicit variables that it uses
  int extra[3]; // 1 where the part also covers the points just past the last cell
} Part;

typedef struct Loop {
  LoopKind kind;
  Place place;
  int number;       // unique in the unit
  Symbol *function; // that holds it
  Symbol *point;    // the Point that the loop sets for each run of a part
  Symbol *position; // for LOOP_REGION and LOOP_ITEMS, a variable that the loop sets too
  Symbol *ordinal;  // `_k`, the number of the point, if the loop uses it
  List arguments;   // Node, evaluated once, outside the loop
  Part parts[3];    // one per direction in a face loop, run in order at each point
  int part_count;
  List reductions;    // Reduction
  bool changes_outer; // it assigns an outer variable that it does not reduce
  bool serial, cpu, gpu, overflow, nowarning, noauto;
  bool bins_only; // it stands before a walk that does the same: see ast/lower/leaves.c
  bool on_level;  // `level = l`, which is then its argument
} Loop;

bool loop_reduces(const Loop *loop, const Symbol *variable);

// One definition of an event, for reports.
typedef struct {
  const char *name;      // equal names have equal addresses
  const char *action;    // the name of the function that holds its body
  const char *schedule;  // as written
  const char *how_often; // in words, or NULL
} EventNote;

typedef struct {
  Arena *arena;
  const TranslateOptions *options;
  List items;  // Node: declarations and functions, in order
  List loops;  // Loop
  List events; // EventNote
  // The effects of the functions whose address is taken: see find_effects().
  struct Callbacks {
    unsigned any, pointwise, hooks;
  } callbacks;
  bool has_delete_hooks;
  // Such a hook, or a pointer to a value, may reach a field through a copy of its handle.
  bool copies_outlive_uses;
  Text messages;
  int errors;
  struct Token *const *reading; // where the parser stands, or NULL
  jmp_buf failed;
} Unit;

// These add "file:line: error:" or "warning:", the message and the source line to the messages.
_Noreturn void unit_fail(Unit *unit, Place place, const char *format, ...) AST_PRINTF(3, 4);
void unit_error(Unit *unit, Place place, const char *format, ...) AST_PRINTF(3, 4); // goes on
void unit_warn(Unit *unit, Place place, const char *format, ...) AST_PRINTF(3, 4);

// Whether the node is an integer constant expression, and if so its value.
bool node_constant(const Node *node, int64_t *value);
// Calls `visit` on each child in the order of the source, loop parts and array lengths included.
void node_each_child(Node *node, void (*visit)(Node *child, void *context), void *context);
const char *operator_spelling(Operator op);
int operator_precedence(Operator op);                  // of a binary one; higher binds more tightly
Symbol *root_variable(const Node *node);               // that an lvalue is part of, or NULL
bool node_same_variable(const Node *a, const Node *b); // or the same member of it
bool is_part_of(const Node *node, const Symbol *variable); // it, a member or an element
Node *node_new(Arena *arena, NodeKind kind, Place place);
Node *node_verbatim(Arena *arena, Place place, const char *text);
Node *node_copy(Arena *arena, const Node *node); // of an expression, with all below it

Type *type_basic(TypeKind kind, bool is_unsigned); // shared: never change the result
bool type_is_integer(const Type *type);
bool type_is_number(const Type *type);
Role type_role(const Type *type);
int64_t type_size(const Type *type);        // -1 if unknown
const Type *type_numbers(const Type *type); // the one type of all its numbers, or NULL
void record_lay_out(Record *record);
Type *type_copy(Arena *arena, const Type *type);
Type *type_derived(Arena *arena, TypeKind kind, Type *base); // a pointer, open array or function
Type *type_decayed(Arena *arena, Type *type);
Type *type_promoted(Type *type);
Type *type_common(Type *a, Type *b); // by the usual arithmetic conversions
// Adds the host C that declares `name` with this type; "" gives the type's name.
void print_declarator(Text *out, const Type *type, const char *name);

#endif
