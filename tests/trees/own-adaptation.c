/**
# Adaptation written with the serial interface gives the mesh of adapt_wavelet() */

// grids: quadtree
// fallbacks: any

#include "utils.h"

enum { FINEST = 6, COARSEST = 2 };
enum { to_split = 1 << user, to_merge = 2 << user, was_leaf = 4 << user };
#define LARGEST_ERROR 0.01

scalar s[];

static void mark (Point point)
{
  const double error = fabs (s[] - bilinear (point, s));
  cell.flags &= ~(to_split | to_merge | was_leaf);
  if (is_leaf (cell))
    cell.flags |= was_leaf | (error > LARGEST_ERROR && level < FINEST ? to_split : 0);
  if (level >= COARSEST && error <= LARGEST_ERROR/1.5)
    cell.flags |= to_merge;
}

static bool may_merge (Point point)
{
  bool may = cell.flags & to_merge;
  foreach_child()
    may = may && is_leaf (cell) && cell.flags & to_merge && cell.flags & was_leaf;
  return may;
}

static void adapt_cell_by_cell (void)
{
  restriction ({s});
  foreach_cell() {
    if (level > 0)
      mark (point);
    if (is_leaf (cell))
      continue;
  }
  foreach_cell()
    if (is_leaf (cell)) {
      if (cell.flags & to_split)
        refine_cell (point, {s}, 0, &tree->refined);
      continue;
    }
  mpi_boundary_refine (all);
  for (int l = depth() - 1; l > 0; l--) {
    foreach_cell()
      if (is_leaf (cell) || level == l) {
        if (!is_leaf (cell) && may_merge (point))
          coarsen_cell (point, {s});
        continue;
      }
    mpi_boundary_coarsen (l, to_merge);
  }
  foreach_cell()
    cell.flags &= ~(to_split | to_merge | was_leaf);
  mpi_boundary_update ({s});
}

// A number that depends on every leaf and its value, at each step of a moving front.
static double follow_a_front (bool by_hand, int * last, int * most)
{
  double signature = 0.;
  init_grid (8);
  for (int step = 0; step < 12; step++) {
    foreach()
      s[] = tanh (30.*(sqrt (sq (x - 0.05*step) + sq (y - 0.4)) - (step < 8 ? 0.3 : 0.1)));
    if (by_hand)
      adapt_cell_by_cell();
    else
      adapt_wavelet ({s}, (double[]){LARGEST_ERROR}, FINEST, COARSEST);
    foreach (reduction(+:signature))
      signature += (2. + s[])*(level + x + 3.*y);
    *most = max (*most, (int) grid->tn), *last = grid->tn;
  }
  return signature;
}

int main (void)
{
  int last = 0, most = 0;
  const double built_in = follow_a_front (false, &last, &most);
  const double by_hand = follow_a_front (true, &last, &most);
  fprintf (stderr, "cells split: %d, and merge: %d\n", most > 500, last < most);
  fprintf (stderr, "the same leaves and values: %d\n", fabs (by_hand/built_in - 1.) < 1e-12);
}
