// The types that name fields and cells. Plain C: it is part of every program, and of libtegu.
#ifndef TEGU_GRID_HANDLES_H
#define TEGU_GRID_HANDLES_H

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
  } n;      // cells of this level in the whole domain
  int cell; // on a tree, a hint: see TEGU_TAG
  unsigned tag;
} Point;

#endif
