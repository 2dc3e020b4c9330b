// Binding: from a loop's IR and the program's live memory to a body, its buffers and its numbers.
// Generated C includes this header, so it names nothing but tegu_ and Tegu.
//
// The IR is plain C, evaluated as far as the host's memory allows, so attributes, lists, `x`,
// `Delta`, foreach_neighbor() and foreach_child() need no special form. What it assumes:
//
// - Point is a struct with the ints `i`, `j`, `k`, `level` and `l`, and the counts of cells `n`.
//   Offsets stay constant through `+` and `-`, `2*point.i` (with level + 1) and `point.i/2` or
//   `>> 1` (with level - 1). Any other index is absolute.
// - Any function with a definition in the program can be called, by name or through a pointer;
//   so can <math.h>. A call of anything else keeps the loop on the host.
#ifndef TEGU_GPU_SPECIALISE_H
#define TEGU_GPU_SPECIALISE_H

#include "gpu/engine.h"

// What the specialiser must know of the grid.
typedef struct {
  int dimension;
  int ghosts;       // point.i of the first inner cell
  size_t real_size; // of `real` in kernels
  bool device;      // false: only access sets are wanted
  // On a tree, the field number by which loops reach the first of the ints that are kept with each
  // cell, in calls of tegu_word() and tegu_set_word(). Otherwise 0.
  int first_word;
  int first_constant;      // field numbers from here on are constants...
  const double *constants; // ...with these values
  // With layers only, else NULL: the `block` of field 0 (nl for a first layer, -l for layer l, 1
  // for a plain field), and the bytes from there to that of field 1.
  const int *blocks;
  size_t block_stride;
  const int *layer; // the global _layer, or NULL
  const int *rank;  // what pid() reads, or NULL
} TeguGridFacts;

// Call before the first binding. `facts` is copied.
void tegu_specialise_start(const TeguGridFacts *facts);

// The IR of one translation unit. The translator writes it, and registers it before main().
typedef struct {
  const char *const *texts; // the types and files, then one per function or loop
  int text_count;
  void *const *globals;
  void (*const *functions)(void); // those whose address is taken...
  const int *function_texts;      // ...and the text of each, or 0
  int function_count;
  struct TeguIrProgram *program; // the specialiser's
} TeguUnit;

void tegu_unit_register(TeguUnit *unit);

// One loop or boundary condition. The translator writes {&unit, text} as a static variable.
typedef struct TeguSite {
  TeguUnit *unit;
  int text;
  struct TeguVariant *variants; // the specialiser's
} TeguSite;

enum {
  TEGU_BIND_HOST = 1,     // it will run on the host anyway: no body is wanted
  TEGU_BIND_LEVEL = 2,    // a level loop: it may write to neighbours, and may run by parity
  TEGU_BIND_OVERFLOW = 4, // no check of reach or of writes to neighbours
  TEGU_BIND_IN_PLACE = 8, // it reads and writes any cells in memory, and answers for the races
  // A loop over items, as in gpu/items.h. An access with TEGU_FROM_POINT is to a column, and its
  // `field` is twice the column's number, plus 1 if it holds ints.
  TEGU_BIND_ITEMS = 16,
  // These two give a body with a board (gpu/boards.h) to a loop that would otherwise need the host.
  // The first takes one that only adds into bins, and gives a body with no reductions.
  TEGU_BIND_BINS = 32,
  TEGU_BIND_SIEVE = 64,
  TEGU_BIND_ORDERED = 128 // with those: the loop is marked, so only the host may write or reduce
};
enum { TEGU_MOST_COLUMNS = 4096 }; // of each type

// How a loop uses one field on one level. Constants never appear. A field may appear several times,
// but only once per anchor if it is written.
typedef struct {
  TeguAnchor anchor;
  bool read, written;
  bool strays;         // it writes elsewhere than at the point or at its children
  unsigned written_by; // bit P: part P writes it
  unsigned used_by;    // bit P: part P reads or writes it
  // Bounds of the offsets read; low <= 0 <= high, and an offset that depends on data counts as 2.
  // With TEGU_FROM_ORIGIN they count from the located cell.
  int low[3], high[3];
} TeguAccess;

// A point's record holds, for each access with TEGU_FROM_POINT in turn and each of its layers, the
// cells of this box, with the last axis fastest. A tree's word is an int at the start of its real.
static inline int tegu_recorded_low(const TeguAccess *access, int axis) {
  return access->low[axis] < -2 ? -2 : access->low[axis];
}

static inline int tegu_recorded_high(const TeguAccess *access, int axis) {
  return access->high[axis] > 2 ? 2 : access->high[axis];
}

static inline int tegu_recorded_cells(const TeguAccess *access) {
  int cells = 1;
  for (int axis = 0; axis < 3; axis++)
    cells *= tegu_recorded_high(access, axis) - tegu_recorded_low(access, axis) + 1;
  return cells;
}

// A sieve over a tree's faces or vertices also records this word, of the cells that may visit them.
enum { TEGU_SETS_WORD = 1 };

// An array of bins. Those of a reduced variable have addresses from TEGU_REDUCED_ORIGIN.
typedef struct {
  int op; // TEGU_BINS_ADD...
  TeguHostType type;
  int reduction; // its clause, or -1
} TeguBins;

enum { TEGU_MOST_BINNED = 48, TEGU_REDUCED_ORIGIN = 1 << 30 };

// Valid until the next binding of the same site.
typedef struct {
  const char *file; // of the loop
  int line;
  int part_axes[3]; // the direction of each part of a face loop, else -1

  // Entry N < body->slot_count is slot N; the others are read by code that the body does without.
  const TeguAccess *accesses;
  int access_count;
  const int *fields; // the number of each; for a layered field, that of its first layer
  const int *levels;

  // The body has one reduction per clause of the loop, in order.
  const TeguBody *body;      // NULL without a device, with TEGU_BIND_HOST, or if there is a reason
  const TeguNumber *numbers; // as TeguRun takes them

  const char *reason; // why no device can run it, as in "it calls fprintf"; else NULL
  const char *reason_file;
  int reason_line;
  bool may_touch_any; // it calls code or picks fields that cannot be seen: `accesses` may lack some
  bool calls_unknown_code; // it calls a function that may hold loops of its own

  const TeguBins *bins; // with TEGU_BIND_BINS: one for each record of the board
  int binned_count;
} TeguBinding;

// `captures` is the translator's list of addresses. `point` is a Point on the loop's level; its
// i, j, k and l are not read. A site always gets the same `flags`. Ends the program, with the
// user's line, if a stencil reaches too far or writes to a neighbour.
const TeguBinding *tegu_bind(TeguSite *site, void *const *captures, const void *point,
                             unsigned flags);

// Whether the binding, as it was last made, rests on any of these bytes of the host.
bool tegu_binding_reads(const TeguBinding *binding, const void *start, size_t bytes);
// Whether the single numbers that it rests on are still the same.
bool tegu_binding_holds(const TeguBinding *binding);

// One row of a boundary condition, as distances along `axis` from the cells that the run visits:
// `field[store] = condition (the Point at point, the Point at neighbor, field, NULL)`.
typedef struct {
  int axis;
  bool high;
  int point, neighbor, store;
} TeguRow;

// The site of a condition `double f (Point, Point, scalar, bool *)`. Equal arguments give the same
// site, by a search: keep it. A function that the translator has not seen binds with a reason.
TeguSite *tegu_condition_site(void (*condition)(void), TeguRow row);

// Its body has a TeguSide, and fills all the layers of a layered field.
const TeguBinding *tegu_bind_condition(TeguSite *site, int field, const void *point);

#endif
