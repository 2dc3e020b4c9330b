// Grid loops, as translated programs start and end them.
#ifndef TEGU_GRID_LOOPS_H
#define TEGU_GRID_LOOPS_H

#include "grid/handles.h"

typedef enum {
  TEGU_LOOP_CELLS,         // foreach
  TEGU_LOOP_FACES,         // foreach_face
  TEGU_LOOP_VERTICES,      // foreach_vertex
  TEGU_LOOP_LEVEL,         // foreach_level
  TEGU_LOOP_COARSE_LEVEL,  // foreach_coarse_level
  TEGU_LOOP_LEVEL_OR_LEAF, // foreach_level_or_leaf
  TEGU_LOOP_SET,           // tegu_foreach_in: one of the sets of cells that a tree keeps
  TEGU_LOOP_BOUNDARY,      // foreach_boundary
  TEGU_LOOP_POINT,         // foreach_point
  TEGU_LOOP_REGION,        // foreach_region
  TEGU_LOOP_ITEMS          // tegu_foreach_item: see grid/items.h
} TeguLoopKind;

enum {
  TEGU_SERIAL = 1,
  TEGU_CPU = 2,
  TEGU_GPU = 4,
  TEGU_OVERFLOW = 8,
  TEGU_NOWARNING = 16,
  TEGU_NOAUTO = 32,
  TEGU_ON_LEVEL = 64,  // `level = l`: the cells, faces or vertices of that level of a uniform grid
  TEGU_BINS_ONLY = 128 // it runs as a kernel with bins, or not at all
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

// The points that one run of a loop visits: a box of one level of a uniform grid, or a list of a
// tree's cells.
typedef struct {
  enum { TEGU_BOX_OF_POINTS, TEGU_LIST_OF_CELLS } kind;
  int level; // of a box; the finest that a list may hold
  union {
    struct {
      // In the indices of Point. `high` is past the last point, and includes the extra faces and
      // vertices; `cells` is past the last cell.
      int low[3], high[3], cells[3];
      unsigned open_ends; // bit A: the extra points along axis A belong to another rank
    };
    struct {
      // Each span is what a set holds on a range of levels. A negative set is no span.
      struct {
        int set, first_level, last_level;
      } spans[2];
      const int32_t *list; // for a run on the host: the cells, in the order of the loop
      int count;
    };
  };
} TeguPoints;

// One run of a loop. The caller sets the first group and leaves the rest unset.
typedef struct {
  TeguLoop *loop;
  void *const *captures; // in the order of the IR
  const TeguReduced *reduced;
  int reduced_count;
  int arguments[3];              // the level; or the side; or the set, and its first and last level
  const coord *box;              // foreach_point: the position. foreach_region: two corners
  coord counts;                  // foreach_region
  const struct TeguItems *items; // tegu_foreach_item

  TeguPoints points;
  Point point;    // one on their level
  int ig, jg, kg; // foreach_boundary: the side's direction
  coord position; // foreach_region
  int64_t sample;
  const void *binding;
  unsigned idle_parts; // on a device grid, bit P: part P of a face loop over a box is left out
  // A kernel has tried the loop, so the copies of other ranks' cells are fresh. It may have served
  // some ranks and not others, so nothing more may be exchanged.
  bool has_copies;
  bool is_gathered; // the host has records of its points, and the mesh has not prepared for it
  const TeguBinding *with_columns; // tegu_foreach_item: `binding` has the fields alone
} TeguSweep;

// Refreshes the conditions that the loop needs. Then either queues the loop and returns false, or
// returns true for the caller to run it and call tegu_loop_end():
//
//   static TeguLoop tegu_loop_4 = {"heat.c", 12, TEGU_LOOP_CELLS, 0, 0, &tegu_sites[4], NULL};
//   TeguSweep w;
//   w.loop = &tegu_loop_4, w.captures = (void *[]){&T, &dt};
//   w.reduced = (TeguReduced[]){{&sum, TEGU_HOST_DOUBLE, TEGU_SUM, 0}}, w.reduced_count = 1;
//   if (tegu_loop_begin(&w)) {
//     const Point first = w.point; const int i0 = w.points.low[0], i1 = w.points.high[0], ...;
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
// `if (j < w.points.cells[1] && k < w.points.cells[2]) { int ig = -1, jg = 0, kg = 0; ... }`.
// foreach_vertex has -1 in each direction of the grid, and foreach_boundary takes w.ig, w.jg and
// w.kg. foreach_point is the same nest, over one cell or none. foreach_region(p, box, n) is
//   while (tegu_region_next(&w)) { p = w.position; Point point = w.point; ... }
// The last two always run on the host, which fetches only the cells that they read.
//
// On a device grid the host may be given its points a few at a time, so there the nest stands in
// `do ... while (tegu_loop_goes_on(&w));`.
bool tegu_loop_begin(TeguSweep *sweep);
bool tegu_loop_goes_on(TeguSweep *sweep);
void tegu_loop_end(TeguSweep *sweep);
bool tegu_region_next(TeguSweep *sweep);

extern bool tegu_bins_have_served; // for the last loop with TEGU_BINS_ONLY

// How many loops and conditions are being bound, or run on the host.
extern int tegu_loop_depth;

extern const TeguLoop *tegu_host_loop; // the innermost loop that is running on the host, or NULL

#endif
