// The partial evaluator. It runs a loop's IR once, on the program's live memory, and leaves a tree
// of statements for what depends on the point, and guards for what it took for granted.
//
// Every number has a stage. A constant goes into the kernel's text. A uniform is an expression over
// host memory: it is known now, and a recipe computes it again at each binding. A varying value is
// the result of a statement. Calls are inlined and locals are split into their numbers, so structs,
// pointers and function pointers leave no trace unless the data decide between them.
#ifndef TEGU_GPU_SPECIALISE_EVALUATOR_H
#define TEGU_GPU_SPECIALISE_EVALUATOR_H

#include "base/report.h"
#include "gpu/specialise/compute.h"
#include "gpu/specialise/program.h"

typedef struct Value Value;
typedef struct Object Object;
typedef struct Block Block;

typedef enum {
  CONSTANT,
  UNIFORM,
  VARYING,  // statements too
  INDEX,    // in[0] cells from the point, its parent or its child; detail: 4*anchor + axis
  POINTER,  // in[0] bytes (on the host) or numbers (elsewhere) into `object`
  AGGREGATE // `items`, one per member or element
} Stage;

enum { LEVEL_AXIS = 3 };
enum { OPERANDS = 5, LAYER = 3, WRITTEN = 4 }; // the last two are places in `in`

struct Value {
  Stage stage;
  Op op;
  IrTypeKind type;
  Value *in[OPERANDS];
  int64_t detail;
  Object *object;

  TeguNumber now;    // of a constant or a uniform
  int64_t low, high; // bounds of an integer
  Value **items;     // of a varying integer: all that it can equal, if that is known
  int count;
  Value *start;      // of a loop's counter: a constant, 0 or more, that it rises from
  Value *limit;      // ...and a uniform that it stays below
  bool tells_parity; // it depends on the remainder of an index
  bool tells_rank;   // it depends on pid()

  const IrNode *at;
  const char *text;
  Value *target;
  Block *home, *blocks[2];
  Value *next, *same_hash;

  // For the passes that follow.
  Value *parent;            // the statement that holds it
  Value *setters, *sibling; // the statements that assign this variable
  bool live;
  int uses, born, last_use, depth, name;
};

struct Block {
  Value *first, *last;
  Block *spliced_into;
  bool open; // evaluation is within it, so its values can be used again
  int end;
};

typedef enum {
  LOCAL,  // `count` cells of the evaluator's state
  MEMORY, // a local that the kernel indexes at run time
  TOTAL,  // a reduction
  HOST,   // at `address`, with `extent` bytes if that is known
  ARRAY,  // `extent` numbers of `first` bytes at `address`, copied into `count` uniforms
  TABLE,  // `count` constants
  CELL,   // a value of the field `handle`, which may vary
  BUFFER, // a level of the field `handle`
} ObjectKind;

struct Object {
  ObjectKind kind;
  IrNode *origin; // the variable, or the expression
  int number, first, count;
  IrTypeKind element;
  bool is_constant, of_pointers;
  Value *address, *extent;
  Value **values;
  TeguOperator reducer;
  Object *start; // of a minimum or a maximum: an ARRAY

  Value *handle, *level, *offset[4];
  TeguAnchor anchor;
  bool layered, written;
  Object *merged; // the buffer that this one is too

  Object *next;
  Value *setters;
  unsigned live; // bit N: its numbers of the type N are read
  int name, access;
};

typedef struct {
  Value *value;
  int64_t low, high;
} Guard;

// A path that arrives at the end of a scope or of a branch.
typedef struct Edge {
  Block *block; // where the variables that it joins are assigned
  Value **cells, *result;
  int serial;
  struct Edge *next;
} Edge;

typedef enum { ENDS_BREAK, ENDS_CONTINUE, ENDS_RETURN, ENDS_GOTO } ScopeKind;

typedef struct Scope {
  ScopeKind kind;
  IrNode *node; // the function or the label
  Value *statement;
  Edge *edges;
  int top;
  struct Scope *outer;
} Scope;

typedef struct Binding {
  Object **variable, *previous;
  struct Binding *next;
} Binding;

typedef struct Range {
  int64_t start, end;
  struct Range *next;
} Range;

enum { HASH_SIZE = 4096, MAX_CELLS = 1 << 14, MAX_ARRAY = 1 << 14, REACH = 2 };
enum { HINT_MEMORY = 1, HINT_ROLL = 2, HINT_UNROLL = 4, HINT_ROLL_ANYWAY = 8 };

// What lasts when an evaluation has to start again.
typedef struct {
  const TeguGridFacts *facts;
  TeguNumber inputs[INPUT_COUNT];
  unsigned flags, serial;
  const TeguRow *row; // of a boundary condition, else NULL
  struct Chunk *chunks;
  Range *changed; // host memory that the loop writes
} Job;

typedef struct {
  Job *job;
  const TeguGridFacts *facts;
  IrNode *at;
  bool single, wants_body, again, reachable;
  bool as_host; // it computes in double precision whatever the fields are, and fuses no products
  bool shares_memory, calls_unknown_code;
  bool stores_anywhere; // in the host's memory, within no known bounds
  bool keeps_totals;    // of a sieve: the kernel does its share of the reductions
  Value *board;         // the uniform that stands for its address, or NULL
  int steps;

  Value *hashed[HASH_SIZE];
  Object *objects;
  Guard *guards;
  int object_count, guard_count;

  Value *cells[MAX_CELLS]; // NULL until assigned
  Object *owners[MAX_CELLS];
  Binding *bindings;
  Scope *scope;
  Block *block;
  int top, emitted, writes;
  int puzzles; // times that a handle or a pointer was not known, which unrolling may cure

  Block *parts[3];
  Object **totals;
  int part_count, total_count;
  const Value *side_write; // of a boundary condition
} Pe;

typedef struct {
  Value *(*run)(Pe *pe, void *data);
  void *data;
} Action;

static inline bool is_known(const Value *value) {
  return value->stage <= UNIFORM;
}

static inline bool is_on_tree(const Pe *pe) {
  return pe->facts->first_word > 0;
}

// Whether the body's `real` is a double, although the fields and the kernel's own are floats.
static inline bool is_widened(const Pe *pe) {
  return pe->as_host && pe->facts->real_size == sizeof(float);
}

static inline bool is_over_items(const Pe *pe) {
  return pe->job->flags & TEGU_BIND_ITEMS;
}

static inline bool is_exactly(const Value *value, int number) {
  return value->stage == CONSTANT &&
         (value->type == IR_F64 ? value->now.real == number : value->now.integer == number);
}

static inline bool has_hint(const Pe *pe, const IrNode *node, unsigned hint) {
  return node->hinted_in == pe->job->serial && (node->hints & hint);
}

static inline void add_hint(const Pe *pe, IrNode *node, unsigned hint) {
  node->hints = (node->hinted_in == pe->job->serial ? node->hints : 0) | hint;
  node->hinted_in = pe->job->serial;
}

// values.c
void *tegu_pe_take(Job *job, size_t count, size_t size); // zeroed; freed with the job
void tegu_pe_release(Job *job);
const char *tegu_pe_format(Pe *pe, const char *format, ...) TEGU_PRINTF(2, 3);
Value *tegu_pe_intern(Pe *pe, Value model); // an equal value, or a copy; a statement is emitted
Value *tegu_pe_fresh(Pe *pe, Value model);  // a varying value that no statement defines
Value *tegu_pe_emit(Pe *pe, Value model);
Value *tegu_pe_constant(Pe *pe, IrTypeKind type, TeguNumber number);
Value *tegu_pe_int(Pe *pe, int64_t number);
Value *tegu_pe_real(Pe *pe, double number);
Value *tegu_pe_address(Pe *pe, uintptr_t address);
Value *tegu_pe_input(Pe *pe, Input input);
Value *tegu_pe_peek(Pe *pe, Value *address, IrTypeKind kind);
Value *tegu_pe_aggregate(Pe *pe, int count);
Object *tegu_pe_object(Pe *pe, Object model);
Object *tegu_pe_shared_object(Pe *pe, Object model, Value *a, Value *b, int64_t detail);
Value *tegu_pe_unknown(Pe *pe, const IrType *type, const char *reason);
Value *tegu_pe_unknown_number(Pe *pe, IrTypeKind kind, const char *reason);
void tegu_pe_obstacle(Pe *pe, const char *reason, bool hides_fields);
void tegu_pe_guard(Pe *pe, Value *value, int64_t low, int64_t high);
int64_t tegu_pe_pin(Pe *pe, Value *value); // guards a known integer, and returns it
bool tegu_pe_decide(Pe *pe, Value *truth);

// arithmetic.c
Value *tegu_pe_number(Pe *pe, Value *value); // of an index or a pointer too
Value *tegu_pe_convert(Pe *pe, Value *value, IrTypeKind kind);
Value *tegu_pe_binary(Pe *pe, Op op, Value *a, Value *b);
Value *tegu_pe_with(Pe *pe, Op op, Value *a, int64_t b);
Value *tegu_pe_negate(Pe *pe, Value *value);
Value *tegu_pe_truth(Pe *pe, Value *value);
Value *tegu_pe_not(Pe *pe, Value *value);
Value *tegu_pe_select(Pe *pe, Value *truth, Value *a, Value *b);
Value *tegu_pe_apply(Pe *pe, int maths, Value *a, Value *b);
Value *tegu_pe_coordinate(Pe *pe, int axis); // or the level, for LEVEL_AXIS
Value *tegu_pe_index(Pe *pe, TeguAnchor anchor, int axis, Value *offset);
Value *tegu_pe_rebase(Pe *pe, const Value *based, Value *offset);
bool tegu_pe_same_base(const Value *a, const Value *b);
void tegu_pe_note_choices(Pe *pe, Value *joined, Value *const *values, int count);

// memory.c
int64_t tegu_pe_length(Pe *pe, const IrType *array);
int64_t tegu_pe_bytes(Pe *pe, const IrType *type);
int64_t tegu_pe_numbers(Pe *pe, const IrType *type);
Value *tegu_pe_start_of(Pe *pe, Object *object);
Object *tegu_pe_host(Pe *pe, Value *address, IrNode *origin, bool is_constant);
Object *tegu_pe_local(Pe *pe, IrNode *origin, const IrType *type);
void tegu_pe_bind(Pe *pe, const IrNode *variable, Object *object);
void tegu_pe_unbind(Pe *pe, const Binding *kept);
Value *tegu_pe_member(Pe *pe, Value *pointer, const IrType *record, int member);
Value *tegu_pe_element(Pe *pe, Value *pointer, const IrType *element, Value *index);
Value *tegu_pe_distance(Pe *pe, Value *a, Value *b, const IrType *element);
Value *tegu_pe_decay(Pe *pe, Value *pointer, const IrNode *array);
Value *tegu_pe_load(Pe *pe, Value *pointer, const IrType *type);
void tegu_pe_store(Pe *pe, Value *pointer, const IrType *type, Value *value);
void tegu_pe_clobber(Pe *pe, Value *pointer, const char *reason);

// arrays.c
Value *tegu_pe_load_host(Pe *pe, Object *object, Value *offset, const IrType *type);
void tegu_pe_note_change(Pe *pe, const Object *object, const Value *offset, int64_t bytes);
void tegu_pe_store_host(Pe *pe, Object *object, Value *offset, int64_t bytes);
Value *tegu_pe_look_up(Pe *pe, Value **constants, int count, Value *index);

// fields.c
Value *tegu_pe_first_point(Pe *pe, const IrType *type);
Value *tegu_pe_move(Pe *pe, const IrType *type, Value *point, TeguAnchor anchor, Value **offset);
Value *tegu_pe_cell(Pe *pe, const IrType *type, Value *point, TeguAnchor anchor, Value **offset,
                    Value *handle);
Value *tegu_pe_access(Pe *pe, Object *cell, Value *written); // reads if `written` is NULL
Value *tegu_pe_word(Pe *pe, const IrType *type, Value *point, Value *word, Value *written);
Value *tegu_pe_layer_count(Pe *pe, Value *handle);

// items.c
Value *tegu_pe_item(Pe *pe, const IrType *type);
Value *tegu_pe_item_call(Pe *pe, const IrNode *call, const char *name, Value **arguments);
Value *tegu_pe_locate(Pe *pe, const IrType *type, Value **position); // on a tree
// Turns the level and the absolute indices of a CELL into its number.
void tegu_pe_find_cell(Pe *pe, Object *cell, Value *hint);

// flow.c
Block *tegu_pe_block(Pe *pe);
Value **tegu_pe_snapshot(Pe *pe, int top);
void tegu_pe_open(Pe *pe, Scope *scope, ScopeKind kind, IrNode *node);
Value *tegu_pe_close(Pe *pe, Scope *scope);
void tegu_pe_jump(Pe *pe, Scope *scope, Value *result);
void tegu_pe_leave_unless(Pe *pe, Value *truth, Scope *scope);
Value *tegu_pe_branch(Pe *pe, Value *truth, Action then, Action otherwise);
// Runs `run` for each value that a varying integer can take.
Value *tegu_pe_dispatch(Pe *pe, Value *value, Value *(*run)(Pe *, Value *, void *), void *data);
void tegu_pe_assign(Pe *pe, Value *variable, Value *value);

// loops.c, statements.c, expressions.c, calls.c
void tegu_pe_loop(Pe *pe, IrNode *loop);
void tegu_pe_run(Pe *pe, IrNode *node);
Value *tegu_pe_run_block(Pe *pe, IrNode *block); // gives the value of its last statement
// Decides a uniform condition, or the uniform terms of a conjunction.
Value *tegu_pe_decided(Pe *pe, Value *truth);
Value *tegu_pe_choose(Pe *pe, Value *truth, bool structural, Action then, Action otherwise);
Value *tegu_pe_evaluate(Pe *pe, IrNode *node);
Value *tegu_pe_place(Pe *pe, IrNode *node); // a pointer to an lvalue
Value *tegu_pe_zero(Pe *pe, const IrType *type);
Value *tegu_pe_cast(Pe *pe, Value *value, const IrType *type);
void tegu_pe_initialise(Pe *pe, Value *place, const IrType *type, IrNode *initializer);
Value *tegu_pe_call(Pe *pe, IrNode *node);
Value *tegu_pe_inline(Pe *pe, IrNode *function, Value **arguments, int count);

// entry.c: evaluates an IR_LOOP, or an IR_FUNCTION as a boundary condition.
Pe *tegu_pe_specialise(Job *job, IrNode *node);

#endif
