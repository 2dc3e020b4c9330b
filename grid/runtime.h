// What translated programs call. Plain C: it is part of every program, and of libtegu.
//
// The driver includes "include/common.h" before the user's first line, having defined:
//   dimension        1, 2 or 3               TEGU_MULTIGRID  1, or 0 on Cartesian grids
//   _GPU             1 on device grids       BGHOSTS, LAYERS if the textual scan found them
//   TEGU_UNIFORM     the level of -uniform=  TEGU_PROGRESS   1 with -progress
//   TEGU_EVENTS      1 with -events          TEGU_OPTIMIZED  1 with -O1 and above
// An include that names a grid only chooses these macros. Other core names ("utils.h", "run.h",
// "output.h") are files of this folder.
//
// The first statement of main() becomes `tegu_setup();`, a function that the translator writes:
//
//   static void tegu_setup(void) {
//     tegu_start_core();                        // in common.h
//     tegu_attributes_add(...);                 // each attribute block
//     tegu_new_scalar("a", 1);                  // each file-scope field, in order
//     tegu_constant(0, 1.);                     // each file-scope constant
//     embed = tegu_new_side();                  // each `bid embed;`
//     tegu_set_condition(...);                  // each file-scope condition, in order
//     tegu_event_add(&tegu_event_0);            // each event, in order
//   }
#ifndef TEGU_GRID_RUNTIME_H
#define TEGU_GRID_RUNTIME_H

// These headers use `dimension` as the name of a member.
#pragma push_macro("dimension")
#undef dimension
#include "base/report.h"
#include "gpu/specialise.h"
#pragma pop_macro("dimension")

// The library is compiled once, with three components in its vectors.
#ifdef dimension
#define TEGU_COMPONENTS dimension
#else
#define TEGU_COMPONENTS 3
#endif

enum {
  TEGU_MAX_FIELDS = 16384, // each layer counts; constants are numbered from here
  TEGU_MAX_CONSTANTS = 4096,
  TEGU_MAX_HANDLES = TEGU_MAX_FIELDS + TEGU_MAX_CONSTANTS,
  TEGU_MAX_SIDES = 16,
  TEGU_MAX_LEVELS = 31
};

_Noreturn void tegu_assertion_failed(const char *file, int line, const char *condition);

// ---- Handles ------------------------------------------------------------------------------------

typedef struct {
  int i;
} scalar;

#if TEGU_COMPONENTS == 1
#define TEGU_AXES x
#elif TEGU_COMPONENTS == 2
#define TEGU_AXES x, y
#else
#define TEGU_AXES x, y, z
#endif

typedef struct {
  scalar TEGU_AXES;
} vector;

typedef struct {
  vector TEGU_AXES;
} tensor;

typedef struct {
  int TEGU_AXES;
} ivec;

typedef struct {
  double x, y, z;
} coord;

// i, j and k count from GHOSTS (2 on multigrid, 1 on Cartesian grids) in the whole domain, and are
// 0 in a direction that the grid lacks: in a kernel, point.i is point_i + GHOSTS.
typedef struct {
  int i, j, k;
  int level; // negative when locate() found no cell; 0 on Cartesian grids
  int l;     // the layer, within a grid loop
  struct {
    int x, y, z;
  } n; // cells of this level in the whole domain
} Point;

// ---- Attributes ---------------------------------------------------------------------------------

// `s[left] = expr;` becomes two functions of this type, with parameters named point, neighbor, _s
// and data, and `tegu_set_condition(s, left, plain, homogeneous);`. On its left side .n .t .r are
// .x .y .z. Each function starts with
//   int ig = neighbor.i - point.i; if (ig == 0) ig = tegu_fields[_s.i].d.x;   // and jg, kg
// (0 in missing directions) and then POINT_VARIABLES(); `s[ghost]` is s[ig,jg,kg]. On the normal
// component of a `face vector`, dirichlet is spelt dirichlet_face.
typedef double (*TeguCondition)(Point point, Point neighbor, scalar s, bool *data);

// `s.member` is `tegu_fields[s.i].member` for the members of this record.
typedef struct {
  char *name; // on the heap; NULL once deleted
  union {
    vector v; // the vector that this is a component of, or negative indices
    scalar tegu_v[3];
  };
  union {
    ivec d; // -1 along each direction in which values lie on the low side of the cell
    int tegu_d[3];
  };
  void (*refine)(Point, scalar), (*coarsen)(Point, scalar); // kept, and never called
  int face;  // 1 in a face vector; 2 for a scalar written by foreach_face(x)
  int block; // the number of layers in layer 0, and minus the layer in the others
  struct {
    int bc; // TEGU_FRESH_ bits; 0 when stale
  } stencil;
  int dirty; // older headers set this to make the field stale
  bool nodump, freed;
  scalar *depends;
  double (*gradient)(double, double, double);
  void (*delete)(scalar);
  void (*prolongation)(Point, scalar);
  void (*restriction)(Point, scalar);
  TeguCondition boundary[TEGU_MAX_SIDES], boundary_homogeneous[TEGU_MAX_SIDES];
} TeguField;

enum { TEGU_FRESH_GHOSTS = 1, TEGU_FRESH_FACES = 2, TEGU_FRESH_LEVELS = 4 };

extern TeguField tegu_fields[TEGU_MAX_HANDLES];

// The Nth `attribute { members }` becomes
//   static struct { members } tegu_attributes_N[TEGU_MAX_HANDLES];
// and `s.member` becomes `tegu_attributes_N[s.i].member`. Registered tables are zeroed for a new
// field and copied for a clone.
void tegu_attributes_add(void *table, size_t record_size);

void tegu_set_condition(scalar s, int side, TeguCondition plain, TeguCondition homogeneous);
int tegu_new_side(void);

// The component along `axis` of a side's outward direction.
static inline int tegu_side_step(int side, int axis) {
  return side / 2 != axis ? 0 : side % 2 ? -1 : 1;
}

// ---- Making and deleting fields -----------------------------------------------------------------

typedef enum {
  TEGU_SCALAR,
  TEGU_VERTEX_SCALAR,
  TEGU_VECTOR,
  TEGU_FACE_VECTOR,
  TEGU_TENSOR,
  TEGU_SYMMETRIC_TENSOR
} TeguKind;

// Fills a handle of that kind. Components take the lowest free numbers, x first; those of a
// symmetric tensor go xx, yy, zz, xy, xz, yz. So the translator knows the numbers of file-scope
// fields, and writes `vector u = {{1}, {2}};`.
void tegu_new(void *handle, TeguKind kind, const char *name, int layers);

// `scalar a[];` in a block and `a = new scalar` call these with one layer, `new scalar[nl]` with
// nl.
#define TEGU_CONSTRUCTOR(function, type, kind)                                                     \
  static inline type function(const char *name, int layers) {                                      \
    type handle;                                                                                   \
    tegu_new(&handle, kind, name, layers);                                                         \
    return handle;                                                                                 \
  }
TEGU_CONSTRUCTOR(tegu_new_scalar, scalar, TEGU_SCALAR)
TEGU_CONSTRUCTOR(tegu_new_vertex_scalar, scalar, TEGU_VERTEX_SCALAR)
TEGU_CONSTRUCTOR(tegu_new_vector, vector, TEGU_VECTOR)
TEGU_CONSTRUCTOR(tegu_new_face_vector, vector, TEGU_FACE_VECTOR)
TEGU_CONSTRUCTOR(tegu_new_tensor, tensor, TEGU_TENSOR)
TEGU_CONSTRUCTOR(tegu_new_symmetric_tensor, tensor, TEGU_SYMMETRIC_TENSOR)

// The end of a local field of any kind: `tegu_delete(&u, sizeof u);`.
void tegu_delete(const void *handle, size_t size);
// Gives up the values after their last use, and keeps the field and its number. dump() sees local
// fields through `all`, so this is wrong if a later call in the block may reach that list.
void tegu_discard(const void *handle, size_t size);

// Each component of each constant declaration has its own slot, numbered by the translator. Its
// handle is {TEGU_MAX_FIELDS + slot}. `const scalar c[] = 2;` in a block is
// `scalar c = tegu_constant(7, 2);`, and `c[] = 2;` outside loops is `c = tegu_constant(8, 2);`.
scalar tegu_constant(int slot, double value);
extern double tegu_constants[TEGU_MAX_CONSTANTS];

// ---- Values on the host -------------------------------------------------------------------------
//
// include/core/access.h defines, for the program's precision and dimension:
//   real  tegu_get (Point point, scalar s, int i, int j, int k, int layer)   when only read
//   real *tegu_at  (Point point, scalar s, int i, int j, int k, int layer)   assigned, or after &
//   tegu_located_get and tegu_located_at (file, line, ...)       the same, checked, after locate()
//   Point tegu_shifted (Point point, int i, int j, int k)        neighbor() and neighborp()
//   Point tegu_child_point (Point point, int i, int j, int k)    counted from the lowest child
//   Point tegu_parent_point (Point point, int i, int j, int k)   counted from the parent
//   bool  tegu_allocated (Point point, int i, int j, int k)      allocated()
// Offsets in missing directions are 0. `fine(s,1,0)` is
// `tegu_get(tegu_child_point(point, 0, 0, 0), s, 1, 0, 0, 0)`, `val(s,i,j,k)` is s[i,j,k], and
// `u.z[]` in 2D is 0.
//
// Wherever a `Point point` comes into scope or moves (a loop, a parameter, a declaration,
// foreach_child, foreach_neighbor), the translator expands the Basilisk macro POINT_VARIABLES() of
// common.h. It needs ints ig, jg, kg: 0, or -1 across a face and at a vertex, or as in a condition.
//
//   foreach_child() S      S at tegu_child_point(centre, a, b, c), a outermost, each from 0 to 1
//   foreach_neighbor(w) S  likewise over tegu_shifted(centre, a, b, c), a outermost, each from -w
//                          to w; w defaults to GHOSTS, and `break` leaves all directions
//   foreach_layer() S      in a grid loop or a Point function:
//                            for (point.l = 0; point.l < nl; point.l++) S  point.l = 0;
//                          elsewhere the same with the global _layer. foreach_block() is the same
//                          loop, and foreach_blockf(s) stops at s.block. Without LAYERS: S, once.

// ---- Grid loops ---------------------------------------------------------------------------------

typedef enum {
  TEGU_LOOP_CELLS,    // foreach
  TEGU_LOOP_FACES,    // foreach_face
  TEGU_LOOP_VERTICES, // foreach_vertex
  TEGU_LOOP_LEVEL,    // foreach_level, foreach_coarse_level, foreach_level_or_leaf
  TEGU_LOOP_BOUNDARY, // foreach_boundary
  TEGU_LOOP_POINT,    // foreach_point
  TEGU_LOOP_REGION    // foreach_region
} TeguLoopKind;

enum {
  TEGU_SERIAL = 1,
  TEGU_CPU = 2,
  TEGU_GPU = 4,
  TEGU_OVERFLOW = 8,
  TEGU_NOWARNING = 16,
  TEGU_NOAUTO = 32
};

// A loop in the source. Static, and zero beyond `site` at first.
typedef struct {
  const char *file;
  int line;
  TeguLoopKind kind;
  unsigned faces;   // bit A: foreach_face covers direction A
  unsigned options; // TEGU_SERIAL...
  TeguSite *site;
  struct TeguLoopState *state;
} TeguLoop;

// A variable in a reduction clause. A coord is three doubles, and a mat3 nine.
typedef struct {
  void *address;
  TeguHostType type;
  TeguOperator op;
  int count; // 0 for a single number
} TeguReduced;

// One run of a loop. The caller sets the first group and leaves the rest unset.
typedef struct {
  TeguLoop *loop;
  void *const *captures; // in the order of the IR
  const TeguReduced *reduced;
  int reduced_count;
  int argument;     // the level, or the side; ignored by other kinds
  const coord *box; // foreach_point: the position. foreach_region: two corners
  coord counts;     // foreach_region

  // For the host's loop, in the indices of Point. `high` is past the last point, and includes the
  // extra faces and vertices; `cells` is past the last cell.
  Point point;
  int low[3], high[3], cells[3];
  int ig, jg, kg; // foreach_boundary: the side's direction
  coord position; // foreach_region
  int64_t sample;
  const void *binding;
} TeguSweep;

// Refreshes the conditions that the loop needs. Then either queues the loop and returns false, or
// returns true for the caller to run it and call tegu_loop_end():
//
//   static TeguLoop tegu_loop_4 = {"heat.c", 12, TEGU_LOOP_CELLS, 0, 0, &tegu_sites[4], NULL};
//   TeguSweep w;
//   w.loop = &tegu_loop_4, w.captures = (void *[]){&T, &dt};
//   w.reduced = (TeguReduced[]){{&sum, TEGU_HOST_DOUBLE, TEGU_SUM, 0}}, w.reduced_count = 1;
//   if (tegu_loop_begin(&w)) {
//     const Point first = w.point; const int i0 = w.low[0], i1 = w.high[0], ...;
//     #pragma omp parallel for reduction(+:sum)             // with -fopenmp, unless serial
//     for (int i = i0; i < i1; i++)
//       for (int j = j0; j < j1; j++) {                     // one loop per dimension
//         Point point = first; point.i = i, point.j = j;
//         int ig = 0, jg = 0, kg = 0; POINT_VARIABLES();
//         do BODY while (0);
//       }
//     tegu_loop_end(&w);
//   }
//   ... tegu_wait_for_results();                            // before `sum` is next mentioned
//
// foreach_face has a block per direction, in the order listed: for x,
// `if (j < w.cells[1] && k < w.cells[2]) { int ig = -1, jg = 0, kg = 0; ... }`. foreach_vertex has
// -1 in each direction of the grid, and foreach_boundary takes w.ig, w.jg and w.kg. foreach_point
// is the same nest, over one cell or none. foreach_region(p, box, n) is
//   while (tegu_region_next(&w)) { p = w.position; Point point = w.point; ... }
// The last two always run on the host, which fetches only the cells that they read.
bool tegu_loop_begin(TeguSweep *sweep);
void tegu_loop_end(TeguSweep *sweep);
bool tegu_region_next(TeguSweep *sweep);

// ---- Events -------------------------------------------------------------------------------------

// `event log (t = 0; t <= 2; t += 0.1) S` becomes
//   static int tegu_action_3(const int i, const double t) { S return 0; }
//   static int tegu_spec_3_1(int *ip, double *tp) {        // one for each of the three
//     int i = *ip; double t = *tp; int holds = (t <= 2) != 0; *ip = i, *tp = t; return holds; }
// `t = end` is the assignment of TEGU_END_TIME. `event("log")` is `tegu_event_call("log")`.
typedef int (*TeguEventSpec)(int *i, double *t);
#define TEGU_END_TIME 1234567890

typedef struct {
  const char *name, *file;
  int line;
  int (*action)(int i, double t);
  TeguEventSpec specs[3]; // NULL where there are fewer
  const int *steps;       // `i = {...}`, ended by -1; else NULL
  const double *times;    // `t = {...}`, ended by -1; else NULL
  bool last, first;
} TeguEvent;

void tegu_event_add(const TeguEvent *added); // keeps the pointer
void tegu_event_call(const char *name);

#endif
