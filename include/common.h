/**
# The core

What every program sees before its first line. The compiler has chosen the grid by then: see the
macros at the top of `grid/program.h`. */

#include "include/core/system.h"
#include "grid/events.h"
#include "grid/ranks.h"
#include "grid/staleness.h"
#include "grid/streams.h"
#include "grid/uniform/levels.h"
#include "grid/values.h"
#include "include/core/parallel.h"
#include "include/core/numbers.h"
#include "include/core/access.h"
#include "include/core/domain.h"
#include "include/core/fields.h"
#include "include/core/conditions.h"
#include "include/core/transfer.h"
#include "include/core/probes.h"
#include "include/core/matrices.h"
#include "include/core/time.h"
#include "include/core/trees.h"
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
