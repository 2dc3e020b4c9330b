/**
# The C library, and the choice of grid */

#include <fenv.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <signal.h>
#include <unistd.h>

#if TEGU_TREE
# undef TREE
# define TREE 1
# define QUADTREE 1
#endif

#if TEGU_MULTIGRID
# define MULTIGRID 1
# define GHOSTS 2
# define TEGU_GRID_FAMILY "Multigrid"
#else
# define GHOSTS 1
# define TEGU_GRID_FAMILY "Cartesian"
#endif

#ifndef BGHOSTS
# define BGHOSTS 1
#endif

#if dimension == 1
# define TEGU_GRID_SHAPE " 1D"
#elif dimension == 2
# define TEGU_GRID_SHAPE ""
#else
# define TEGU_GRID_SHAPE " 3D"
#endif

#if TEGU_TREE
# undef TEGU_GRID_FAMILY
# undef TEGU_GRID_SHAPE
# define TEGU_GRID_SHAPE
# if dimension == 1
#  define TEGU_GRID_FAMILY "Binary tree"
# elif dimension == 2
#  define TEGU_GRID_FAMILY "Quadtree"
# else
#  define TEGU_GRID_FAMILY "Octree"
# endif
#endif

#if _GPU
# define GRIDNAME TEGU_GRID_FAMILY TEGU_GRID_SHAPE " (GPU)"
#else
# define GRIDNAME TEGU_GRID_FAMILY TEGU_GRID_SHAPE
#endif

#ifndef LINENO
# define LINENO __LINE__
#endif

#define NOT_UNUSED(variable) (void) (variable)

#define qmalloc(count, type) ((type *) malloc (sizeof (type)*(count)))
#define qcalloc(count, type) ((type *) calloc (count, sizeof (type)))
#define qrealloc(block, count, type) block = (type *) realloc (block, sizeof (type)*(count))

#define sysmalloc malloc
#define syscalloc calloc
#define sysrealloc realloc
#define sysfree free
#define systrdup strdup

/**
A growing block of bytes. */

typedef struct {
  void * p;
  long max, len;
} Array;

static inline Array * array_new (void)
{
  return qcalloc (1, Array);
}

static inline void * array_append (Array * array, const void * item, size_t bytes)
{
  long at = array->len;
  array->len += bytes;
  if (array->len > array->max) {
    array->max = 2*array->len;
    array->p = realloc (array->p, array->max);
  }
  return memcpy ((char *) array->p + at, item, bytes);
}

static inline void * array_shrink (Array * array)
{
  Array contents = *array;
  free (array);
  return contents.len ? realloc (contents.p, contents.len) : contents.p;
}

static inline void array_free (Array * array)
{
  free (array_shrink (array));
}

/**
Aids for Basilisk's debugger, profiler and browser interface, which do nothing here. */

#define trash(...)
#define display_control(...)
#define display_value(...)
#define interpreter_verbosity(...)
#define unmap(...)
#define prof_start(...)
#define prof_stop()

static inline void display (const char * commands, bool overwrite = false)
{
  NOT_UNUSED (commands), NOT_UNUSED (overwrite);
}
