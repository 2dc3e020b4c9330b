/**
# Connected regions

`tag (t)` numbers the regions where `t` is not zero from 1, leaves each cell's number
in `t`, and returns how many there are. Cells that touch by a face, an edge or a
corner are connected, across periodic sides too. Regions are numbered in the
order in which a serial `foreach()` meets them, whatever the device and the number
of ranks. In single precision a field holds numbers up to $2^{24}$ exactly.

No field leaves the device: [the search](support/regions.h) is made of loops. */

#include "support/regions.h"

int tag (scalar t)
{
  if (tegu_loop_depth > 0)
    tegu_fatal ("tag() is called within a loop or a condition: call it outside");
#if TREE
  if (log2 (Dimensions.x) + dimension*depth() > 64)
    tegu_fatal ("tag() cannot number the cells of a tree that is so deep");
  t.refine = refine_injection;
  set_prolongation (t, refine_injection);
#endif
  TeguLabels labels = {tegu_new_label_field(), {-1}};
  if (TEGU_LABEL_FIELDS == 2)
    labels.high = tegu_new_label_field();
  TeguPieces pieces = tegu_find_pieces (t, labels);
  int * forest = qcalloc (pieces.count + 1, int), * numbers = qcalloc (pieces.count + 1, int);
  if (tegu_rank_count > 1)
    tegu_join_pieces (labels, pieces.count, forest);
  int count = tegu_number_regions (pieces, forest, numbers);
  TeguTable table = tegu_table_new (pieces.count + 1, sizeof (int), numbers);
  const int * regions = (const int *) table.entries;
  foreach() {
    int piece = tegu_item (point, labels, 0);
    t[] = piece ? tegu_atomic_load (regions, piece) : 0;
  }
  tegu_table_free (table);
  free (pieces.starts), free (forest), free (numbers);
  scalar fields[] = {labels.low, labels.high, {-1}};
  delete (fields);
  return count;
}

/**
## Small regions */

static inline int tegu_larger_first (const void * one, const void * other)
{
  long a = *(const long *) one, b = *(const long *) other;
  return (a < b) - (a > b);
}

// The size of the region that comes at `place`, from 1, in the order of decreasing size.
static inline long tegu_size_at_place (const long * sizes, int count, int place)
{
  if (place >= count)
    return 0;
  long * sorted = (long *) memcpy (qmalloc (count, long), sizes, count*sizeof (long));
  qsort (sorted, count, sizeof (long), tegu_larger_first);
  long found = sorted[place - 1];
  free (sorted);
  return found;
}

// Returns the number of cells in each region, from the first. The caller frees it.
static long * tegu_region_sizes (scalar region, int count)
{
  long * sizes = qcalloc (count + 1, long);
#if _OPENMP && !_GPU // each thread would have a copy of the array on its stack
  foreach (serial, reduction(+:sizes[:count]))
#else
  foreach (reduction(+:sizes[:count]))
#endif
    if (region[] > 0.)
      sizes[(int) region[] - 1]++;
  return sizes;
}

/**
Empties each region of `f > threshold` that has fewer than `minsize`$^d$ cells. A `minsize` of $-n$
keeps the $n$ largest instead. With `bubbles`, it fills such regions of the other fluid. */

void remove_droplets (scalar f, int minsize = 3, double threshold = 1e-4, bool bubbles = false)
{
  scalar region[];
  foreach()
    region[] = (bubbles ? 1. - f[] : f[]) > threshold;
  int count = tag (region);
  if (count == 0)
    return;
  long * sizes = tegu_region_sizes (region, count);
  double enough = minsize < 0 ? tegu_size_at_place (sizes, count, - minsize) :
    pow (minsize, dimension);
  int * marks = qcalloc (count, int);
  for (int n = 0; n < count; n++)
    marks[n] = sizes[n] < enough;
  TeguTable table = tegu_table_new (count, sizeof (int), marks);
  const int * is_small = (const int *) table.entries;
  foreach()
    if (region[] > 0. && tegu_atomic_load (is_small, (int) region[] - 1))
      f[] = bubbles;
  tegu_table_free (table);
  free (marks), free (sizes);
}
