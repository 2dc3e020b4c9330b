/**
# Changing the mesh one cell at a time

Programs write their own variants of `adapt_wavelet()` with these. They work on the host: on a
device grid, the tables and the fields go there and come back.

On several ranks the two calls only mark their cells, and the `mpi_boundary_` calls below change the
mesh. */

#include "grid/parts.h"

struct {
  Cache refined, coarsened; // for lists of changed cells, which Tegu does without
  bool dirty;
} tree[1];

/**
Returns how many coarser leaves had to be split first. Those get `flag`. */

static inline int refine_cell (Point point, scalar * list, int flag, Cache * refined)
{
  NOT_UNUSED (refined);
  return tegu_split_cell (point, list, flag);
}

static inline bool coarsen_cell (Point point, scalar * list)
{
  return tegu_merge_cell (point, list);
}

/**
Merges whatever is in the way too. */

static inline void coarsen_cell_recursive (Point point, scalar * list)
{
  foreach_child()
    foreach_neighbor (1)
      if (is_refined (cell))
        coarsen_cell_recursive (point, list);
  coarsen_cell (point, list);
}

/**
Adds a field after those that it depends on, unless adaptation passes it over. */

static inline scalar * list_add_depend (scalar * list, scalar s)
{
  if (is_constant (s) || s.restriction == no_restriction || list_lookup (list, s))
    return list;
  for (scalar other in s.depends)
    list = list_add_depend (list, other);
  return list_append (list, s);
}

static inline void tegu_carry_out_requests (void)
{
#if _MPI
  scalar * list = npe() > 1 ? tegu_parts_take_requests() : NULL;
  if (list) {
    tegu_change_mesh (list, depth(), depth() - 1, false);
    tegu_parts_end_requests();
    free (list);
  }
#endif
}

#define mpi_boundary_refine(list) (NOT_UNUSED (list), tegu_carry_out_requests())
#define mpi_boundary_coarsen(level, flag) \
  (NOT_UNUSED (level), NOT_UNUSED (flag), tegu_carry_out_requests())

static inline void mpi_boundary_update (scalar * list)
{
  tegu_carry_out_requests();
  if (tegu_rank_count > 1)
    tegu_parts_balance();
  tegu_refresh_after_change (list);
}
