// A specialised loop: stencil code over numbered buffers. The specialiser makes bodies and never
// frees them; the queue, the planner and the renderer read them and compare them by address.
#ifndef TEGU_GPU_BODY_H
#define TEGU_GPU_BODY_H

#include <stdbool.h>
#include <stdint.h>

// The text of a body is a list of statements in what C11 and C++20 have in common. It leaves only
// by its end (`break` at its top level also does), holds no labels, and may use these names, where
// N is a decimal index:
//
//   real                       float or double, by the program's precision
//   point_i, point_j, point_k  ints: the point in the whole domain, 0 being the first inner cell
//   point_level                int: its level, on a tree
//   point_first_layer          int: where loops over layers start, if the body splits by layer
//   point_layer_step           int: and how far they step; the two are 0 and 1 in most kernels
//   uN                         uniform N; an array if its count is not 0
//   cellN                      lvalue: slot N at this point (slots on this level, not layered)
//   tapN                       the value of tap N before the loop
//   readN(di, dj, dk, layer)   slot N at an offset known only at run time, or layered
//   storeN(di, dj, dk, layer)  lvalue: slot N in memory, where cellN cannot serve
//   totalN                     lvalue: reduction N, an array if its count is not 0
//   failed                     int lvalue: set it to 1 + N when assertion N fails
//
// In a loop over items on a tree, the first offset of readN is the number of a cell, from these:
//
//   mesh_leaf(x, y, z)               the leaf at a position, or 0
//   mesh_index(cell, axis)           a cell's index along an axis; its level for axis 3
//   mesh_cell(hint, level, i, j, k)  the cell with these indices, found sooner if near `hint`
//
// These names exist in the text only, not in helpers. Arguments of readN and storeN may be
// evaluated more than once. Maths functions carry their precision (sqrtf, sqrt). Helper functions
// start with TEGU_FUNCTION, constant tables at file scope with TEGU_TABLE, and TEGU_UNROLL before a
// loop asks for it to be unrolled, as TEGU_UNROLL_ON_GPU does except on the host. Other names must
// not start with `tg_`, which is the renderer's.

typedef enum { TEGU_INT, TEGU_LONG, TEGU_REAL } TeguNumberType;

// Holds `integer` for TEGU_INT and TEGU_LONG, `real` for TEGU_REAL.
typedef union {
  int64_t integer;
  double real;
} TeguNumber;

typedef struct {
  TeguNumberType type;
  int count; // 0 for a single number
} TeguUniform;

// What the offsets of a slot count from.
typedef enum {
  TEGU_FROM_POINT,
  TEGU_FROM_PARENT, // the cell (point_i >> 1, ...) of the coarser level
  TEGU_FROM_CHILD,  // the cell (2 point_i, ...) of the finer level
  TEGU_FROM_ORIGIN  // the cell (0, 0, 0): offsets are absolute indices, on any level
} TeguAnchor;

// One buffer as the body uses it. Two slots name one buffer only if neither writes it, or if their
// anchors differ.
typedef struct {
  TeguAnchor anchor;
  bool layered;
  bool reads_cell;           // cellN may be read before the body assigns it
  bool writes_cell;          // cellN may be assigned
  unsigned covered_by;       // bit P: part P assigns cellN on every path
  unsigned cell_in, read_in; // bit P: the text of part P names cellN; it names readN
  bool reads_dynamic;        // readN occurs
  bool stores;               // storeN occurs
  bool strays;               // it writes elsewhere than at the point or at its children
  bool by_layer;             // turn L of a loop over layers uses only its layer L
  int low[3], high[3];       // bounds of all offsets read, by taps and readN; low <= 0 <= high
} TeguSlot;

// A read at a constant offset. With TEGU_FROM_POINT the offset is never all zero.
typedef struct {
  int slot;
  int offset[3];
  unsigned named_in; // bit P: the text of part P names it
} TeguTap;

// A face loop has one part per direction, run in order at each point; other loops have one.
typedef struct {
  const char *text;
  int extra[3]; // 1 where the part also covers the points just past the box (faces, vertices)
  // Both are NULL unless `text` is `if (colour) { coloured }`. The first is an expression of
  // point_i, point_j, point_k and uniforms. Of two points next to each other along axis 0, from -2
  // up, it holds at exactly one. On a tree, or with layers, that is so along every axis.
  const char *colour, *coloured;
  // It has no loop, and indexes arrays only by constants. So whatever values it reads, it can
  // neither hang nor fault.
  bool is_straight;
} TeguPart;

typedef enum { TEGU_SUM, TEGU_MIN, TEGU_MAX, TEGU_OR } TeguOperator;

typedef struct {
  TeguOperator op;
  TeguNumberType type;
  int count;       // 0 for a single number
  int is_unsigned; // a TEGU_LONG that is ordered as an unsigned one
  int start;       // the uniform, an array, that a minimum or a maximum starts from; else -1
} TeguReduction;

// A type, table or function at file scope. Equal names mean equal texts, in all bodies.
typedef struct {
  const char *name, *text;
} TeguHelper;

typedef struct {
  const char *file;
  int line;
  const char *condition;
} TeguAssertion;

// A boundary condition on one side: the body runs at the inner cells, and its only write is
// storeN of `slot`, `shift` cells along `axis` (0 on a low side, for values on the boundary).
typedef struct {
  int axis;
  bool high; // right, top or front
  int slot, shift;
} TeguSide;

typedef struct TeguBody {
  const char *file; // of the loop or the condition, in the user's source
  int line;
  TeguPart parts[3];
  int part_count;
  const struct TeguCode *code; // the same as instructions. Without them it waits for its kernels
  const TeguSlot *slots;
  int slot_count;
  const TeguTap *taps;
  int tap_count;
  const TeguUniform *uniforms;
  int uniform_count;
  int number_count; // numbers in all uniforms, arrays counted in full
  const TeguReduction *reductions;
  int reduction_count;
  const TeguHelper *helpers; // each after those it uses
  int helper_count;
  const TeguAssertion *assertions;
  int assertion_count;
  const TeguSide *side; // NULL for an ordinary loop
  unsigned wraps;       // bit A: it is the engine's periodic copy along axis A
  // The engine's, for a run with a guard: the last uniforms are its bounds, two for each of so many
  // axes.
  int guarded_axes;
  // An in-place relaxation: the queue runs it twice, with uniform 0 (an int) set to 0 and then 1,
  // and the text tests that against the parity of the point.
  bool by_parity;
  // With layers: the turns of its loops over them are independent, and hold all its writes.
  bool splits_by_layer;
  // With layers: it writes only at the point, and the neighbours that it reads of those fields have
  // the other colour of a chessboard.
  bool reads_other_colour;
  int reads_ahead;     // the most values that a loop over layers holds for its next turn
  bool unrolls_arrays; // so that its local arrays take registers
  // Its helpers use memory that all points share. So it runs exactly once at each point, and only
  // after all that was queued before it has ended.
  bool shares_memory;
  // Rough instructions in the text of all parts, helpers counted at each call: 1 for an addition
  // or a product, 4 for a division or a root, 120 for sin, cos or tan, 20 for other functions.
  int weight;
  int likely_weight; // those that run, with each test of the data taken one time in four
} TeguBody;

#endif
