/**
# The core

What every program sees before its first line. The compiler has chosen the grid by then: see the
macros at the top of `grid/program.h`. */

#include "include/core/system.h"
#include "grid/checks.h"
#include "grid/events.h"
#include "grid/gathered.h"
#include "grid/items.h"
#include "grid/ranks.h"
#include "grid/staleness.h"
#include "grid/streams.h"
#include "grid/trees.h"
#include "grid/uniform/levels.h"
#include "grid/values.h"
#include "include/core/parallel.h"
#include "include/core/numbers.h"
#include "include/core/access.h"
#include "include/core/items.h"
#include "include/core/domain.h"
#include "include/core/fields.h"
#include "include/core/conditions.h"
#include "include/core/transfer.h"
#include "include/core/probes.h"
#include "include/core/matrices.h"
#include "include/core/time.h"
#if TEGU_TREE
# include "include/core/caches.h"
# include "include/core/tree/adapt.h"
# include "include/core/tree/serial.h"
#else
# include "include/core/flattened.h"
#endif
#include "include/core/cells.h"

static void tegu_start_core (void)
{
  TeguProgram program = {
    .mesh = &tegu_uniform_mesh,
    .dimensions = dimension, .ghosts = GHOSTS, .real_size = sizeof (real),
    .filled_ghosts = BGHOSTS < GHOSTS ? BGHOSTS : GHOSTS,
    .uniform_level = -1, .multigrid = TEGU_MULTIGRID,
    .n = &N, .iter = &iter, .inext = &inext, .layer = &_layer, .nboundary = &nboundary,
    .roots = (int *) &Dimensions, .period = (int *) &Period,
    .t = &t, .tnext = &tnext, .origin = {&X0, &Y0, &Z0}, .size = &L0,
    .grid = &grid, .all = &all, .cm = &cm, .locate = locate,
    .symmetry = symmetry, .antisymmetry = antisymmetry, .periodic = periodic_bc
  };
#if MULTIGRID
  program.prolongation = refine_bilinear;
  program.average = restriction_average;
  program.face_average = restriction_face;
  program.vertex_injection = restriction_vertex;
  program.no_restriction = no_restriction;
#endif
#if TEGU_TREE
  program.mesh = &tegu_tree_mesh;
  program.fill = tegu_refresh_tree;
  program.join_faces = tegu_join_faces;
  program.vertex_prolongation = prolongation_vertex;
  program.face_refinement = refine_face;
  int axis = 0;
  foreach_dimension()
    program.face_prolongations[axis++] = refine_face_x;
#endif
#if _GPU
  program.device = true;
#elif !_OPENMP
  program.trap = true;
#endif
#if LAYERS
  program.layered = true;
#endif
#if _MPI
  program.mpi = true;
#endif
#if TRACE
  program.profile = true;
#endif
#if TEGU_PROGRESS
  program.progress = true;
#endif
#if TEGU_EVENTS
  program.list_events = true;
#endif
#ifdef TEGU_UNIFORM
  program.uniform_level = TEGU_UNIFORM;
#endif
  tegu_start (&program);
}
