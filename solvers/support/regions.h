/**
# Finding connected cells

Each marked cell is an item of a forest, which all the cells of a loop build at once by a union-find
with atomic operations. The trees of one rank's forest are its
*pieces*. With several ranks, a second forest over all their pieces joins those that meet at a seam.
So the work does not depend on the shapes of the regions, and only a few numbers for each piece
leave the device. */

#include <limits.h>
#include "include/core/tables.h"

/**
## Forests

Items count from 1. The entry of an item is a smaller item of its tree, or is not positive at a
root. A search shortens the path that it takes. */

static inline int tegu_root (int * forest, int item)
{
  int parent = tegu_atomic_load (forest, item);
  while (parent > 0) {
    int next = tegu_atomic_load (forest, parent);
    if (next > 0)
      tegu_atomic_store (forest, item, next);
    item = parent, parent = next;
  }
  return item;
}

// Another cell may give the larger root a parent first, and then the search goes on from there.
static inline void tegu_join (int * forest, int one, int other)
{
  while (one != other) {
    one = tegu_root (forest, one), other = tegu_root (forest, other);
    if (one != other && tegu_atomic_replace (forest, max (one, other), 0, min (one, other)) == 0)
      other = one;
  }
}

/**
## Labels

A cell's label holds its item, and above that the rank whose forest has the item. A float has only
24 bits, so single precision needs two fields. */

#if SINGLE_PRECISION
# define TEGU_LABEL_FIELDS 2
#else
# define TEGU_LABEL_FIELDS 1
#endif

typedef struct {
  scalar low, high;
} TeguLabels;

static inline void tegu_set_label (Point point, TeguLabels labels, int item, int owner)
{
  scalar low = labels.low;
#if TEGU_LABEL_FIELDS == 2
  scalar high = labels.high;
  low[] = item & 0xffffff;
  high[] = item >> 24 | owner << 7;
#else
  low[] = item + owner*2147483648.;
#endif
}

// The cell's item, or 0 if it has none in this owner's forest.
static inline int tegu_item (Point point, TeguLabels labels, int owner)
{
  scalar low = labels.low;
#if TEGU_LABEL_FIELDS == 2
  scalar high = labels.high;
  int upper = high[];
  return upper >> 7 == owner ? (upper & 127) << 24 | (int) low[] : 0;
#else
  long label = low[];
  return label >> 31 == owner ? label & INT_MAX : 0;
#endif
}

// On a tree, a halo cell has the label of the leaf above it.
static scalar tegu_new_label_field (void)
{
  scalar label = new scalar;
#if TREE
  label.prolongation = refine_injection;
  label.restriction = no_restriction;
#endif
  return label;
}

/**
## Neighbours

Of two leaves of one level, the later joins the earlier. Of two levels, the finer leaf sees the
other as a halo cell. A cell needs no link across an edge or a corner if the neighbour by one of the
faces on the way is marked, since that one makes it. */

static inline int tegu_touching_item (Point point, TeguLabels labels, int owner)
{
#if TREE
  if (is_boundary (cell) || is_refined (cell))
    return 0;
#endif
  return tegu_item (point, labels, owner);
}

static inline int tegu_marked_sides (Point point, TeguLabels labels, int owner)
{
  int sides = 0;
  for (int side = 0; side < 2*dimension; side++)
    if (tegu_touching_item (neighborp(tegu_side_step (side, 0), tegu_side_step (side, 1),
                                      tegu_side_step (side, 2)), labels, owner))
      sides |= 1 << side;
  return sides;
}

static inline bool tegu_is_halo (Point point)
{
  NOT_UNUSED (point);
  return !is_active (cell);
}

static void tegu_join_neighbours (TeguLabels labels, int * forest, int owner)
{
  enum { AROUND = dimension == 1 ? 3 : dimension == 2 ? 9 : 27 };
  foreach() {
    int own = tegu_item (point, labels, owner);
    if (own) {
      int sides = tegu_marked_sides (point, labels, owner);
      for (int n = 0; n < AROUND; n++) {
        int di = (n % 3 > 1) - (n % 3 < 1);
        int dj = dimension > 1 ? (n % 9 > 5) - (n % 9 < 3) : 0;
        int dk = dimension > 2 ? (n > 17) - (n < 9) : 0;
        int way = (di > 0) | (di < 0) << 1 | (dj > 0) << 2 | (dj < 0) << 3 |
          (dk > 0) << 4 | (dk < 0) << 5;
        bool by_face = !(way & (way - 1));
        if (by_face == ((sides & way) != 0) && (n < AROUND/2 || tegu_is_halo (neighborp(di,dj,dk)))) {
          int other = tegu_touching_item (neighborp(di,dj,dk), labels, owner);
          if (other)
            tegu_join (forest, own, other);
        }
      }
    }
  }
}

/**
## The order of cells

This number rises along a serial loop. */

static inline unsigned long long tegu_place_in_loop (Point point)
{
  int index[] = {point.i - GHOSTS, point.j - GHOSTS, point.k - GHOSTS};
  int counts[] = {point.n.x, point.n.y, point.n.z};
#if TREE
  int levels = point.level, skipped = depth() - point.level;
#else
  int levels = 0, skipped = 0;
#endif
  unsigned long long place = 0;
  for (int axis = 0; axis < dimension; axis++)
    place = place*(counts[axis] >> levels) + (index[axis] >> levels);
  for (int bit = levels - 1; bit >= 0; bit--)
    for (int axis = 0; axis < dimension; axis++)
      place = 2*place + (index[axis] >> bit & 1);
  return place << dimension*skipped;
}

/**
## Pieces */

typedef struct {
  int count;                   // on all ranks
  unsigned long long * starts; // from 1: the complement of the place of each one's first cell
} TeguPieces;

static int tegu_count_in (TeguTable counter)
{
  int count = 0;
  tegu_table_read (counter, 1, sizeof (int), &count);
  tegu_table_free (counter);
  return count;
}

// Gives each marked cell an item of its own, and returns their number on this rank.
static int tegu_label_cells (scalar marks, TeguLabels labels)
{
  if (grid->n >= INT_MAX)
    tegu_fatal ("tag() takes fewer than 2^31 cells on a rank, and this has %ld", grid->n);
  TeguTable counter = tegu_table_new (1, sizeof (int), NULL);
  int * count = (int *) counter.entries, owner = pid();
  foreach()
    tegu_set_label (point, labels, marks[] != 0. ? tegu_atomic_add (count, 0, 1) + 1 : 0, owner);
  return tegu_count_in (counter);
}

// Each root's entry becomes minus the number of its piece on this rank.
static int tegu_number_roots (TeguLabels labels, int * forest)
{
  TeguTable counter = tegu_table_new (1, sizeof (int), NULL);
  int * count = (int *) counter.entries, owner = pid();
  foreach() {
    int item = tegu_item (point, labels, owner);
    if (item && tegu_root (forest, item) == item)
      tegu_atomic_store (forest, item, - tegu_atomic_add (count, 0, 1) - 1);
  }
  return tegu_count_in (counter);
}

// Returns the sum over the earlier ranks.
static int tegu_add_over_ranks (int own, int * total)
{
  int * counts = qcalloc (tegu_rank_count, int);
  counts[tegu_rank] = own;
  tegu_ranks_all_reduce (counts, tegu_rank_count, TEGU_HOST_INT, TEGU_SUM);
  long earlier = 0, sum = 0;
  for (int rank = 0; rank < tegu_rank_count; sum += counts[rank++])
    earlier += rank < tegu_rank ? counts[rank] : 0;
  free (counts);
  if (sum >= INT_MAX)
    tegu_fatal ("tag() takes fewer than 2^31 regions, and finds about %ld", sum);
  *total = sum;
  return earlier;
}

// Afterwards each marked cell's item is its piece, counted over all ranks, and its owner is 0.
static TeguPieces tegu_find_pieces (scalar marks, TeguLabels labels)
{
  TeguTable cells = tegu_table_new (tegu_label_cells (marks, labels) + 1L, sizeof (int), NULL);
  int * forest = (int *) cells.entries, owner = pid();
  tegu_join_neighbours (labels, forest, owner);
  TeguPieces pieces;
  int own = tegu_number_roots (labels, forest), earlier = tegu_add_over_ranks (own, &pieces.count);
  TeguTable table = tegu_table_new (own, sizeof (unsigned long long), NULL);
  unsigned long long * starts = (unsigned long long *) table.entries;
  foreach() {
    int item = tegu_item (point, labels, owner);
    if (item) {
      item = - tegu_atomic_load (forest, tegu_root (forest, item));
      tegu_atomic_raise (starts, item - 1, ~tegu_place_in_loop (point));
    }
    tegu_set_label (point, labels, item ? earlier + item : 0, 0);
  }
  pieces.starts = qcalloc (pieces.count + 1, unsigned long long);
  tegu_table_read (table, own, sizeof *starts, pieces.starts + earlier + 1);
  tegu_table_free (table), tegu_table_free (cells);
  tegu_ranks_all_reduce (pieces.starts + 1, pieces.count, TEGU_HOST_UNSIGNED_LONG, TEGU_MAX);
  return pieces;
}

/**
## Regions

Each rank knows the links at its own seams. All ranks then take the least root that any has for each
piece, until they agree. */

static void tegu_join_pieces (TeguLabels labels, int count, int * forest)
{
  TeguTable table = tegu_table_new (count + 1, sizeof (int), NULL);
  tegu_join_neighbours (labels, (int *) table.entries, 0);
  tegu_table_read (table, count + 1, sizeof (int), forest);
  tegu_table_free (table);
  int * roots = qcalloc (count + 1, int);
  for (int changed = true; changed;) {
    for (int piece = 1; piece <= count; piece++)
      roots[piece] = tegu_root (forest, piece);
    tegu_ranks_all_reduce (roots, count + 1, TEGU_HOST_INT, TEGU_MIN);
    changed = false;
    for (int piece = 1; piece <= count; piece++) {
      changed |= tegu_root (forest, piece) != roots[piece];
      tegu_join (forest, piece, roots[piece]);
    }
    tegu_ranks_all_reduce (&changed, 1, TEGU_HOST_INT, TEGU_OR);
  }
  free (roots);
}

typedef struct {
  unsigned long long place;
  int piece;
} TeguStart;

static int tegu_earlier_first (const void * one, const void * other)
{
  unsigned long long a = ((const TeguStart *) one)->place, b = ((const TeguStart *) other)->place;
  return (a > b) - (a < b);
}

// Gives each piece the number of its region, in the order of their first cells, and counts those.
static int tegu_number_regions (TeguPieces pieces, int * forest, int * numbers)
{
  TeguStart * starts = qcalloc (pieces.count + 1, TeguStart);
  for (int n = 0; n < pieces.count; n++)
    starts[n] = (TeguStart){~pieces.starts[n + 1], n + 1};
  qsort (starts, pieces.count, sizeof *starts, tegu_earlier_first);
  int count = 0;
  for (int n = 0; n < pieces.count; n++) {
    int root = tegu_root (forest, starts[n].piece);
    if (!numbers[root])
      numbers[root] = ++count;
    numbers[starts[n].piece] = numbers[root];
  }
  free (starts);
  return count;
}
