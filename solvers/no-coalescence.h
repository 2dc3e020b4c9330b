/**
# Drops that do not merge

Two drops of one fraction merge as soon as they share a cell. Included after
[two-phase.h](two-phase.h), this header moves one of any two drops that come within four cells to
another fraction. It reuses a fraction that has nothing near the drop, so a few serve a whole foam.

From the first such move, the list `interfaces` holds the fractions `f0`, `f1`, ..., which are clones
of `f`, and `f` is their sum. Draw those, since the sum shows drops merged. To restore a snapshot, set
`number_of_interfaces` to its number of fractions before `run()`.

A kernel looks for narrow gaps. Only if it finds one are the drops [numbered](tag.h), and compared on
the host. The tracers of `f` cannot follow a drop to another fraction, and are refused. */

#include "tag.h"

int number_of_interfaces = 0;

// Less than this is no part of a drop. It must be above the traces that rounding leaves.
#define TEGU_TRACE_OF_FLUID (sizeof (real) == sizeof (float) ? 1e-5 : 1e-10)
#ifndef EPS // the name that programs know it by
# define EPS TEGU_TRACE_OF_FLUID
#endif

/**
## Fractions */

static scalar * tegu_single_interface = NULL; // the program's list, while ours stands in for it

static void tegu_add_fraction (void)
{
  scalar c = new scalar;
  scalar_clone (c, f);
  reset ({c}, 0.);
  size_t size = strlen (f.name) + 16;
  c.name = (char *) realloc (c.name, size);
  snprintf (c.name, size, "%s%d", f.name, list_len (interfaces));
  interfaces = list_append (interfaces, c);
}

static void tegu_split_off_fraction (void)
{
  if (f.tracers || list_len (interfaces) != 1)
    tegu_fatal ("no-coalescence.h needs f to be the only interface, and to have no tracers");
  tegu_single_interface = interfaces;
  interfaces = NULL;
  tegu_add_fraction();
  scalar first = interfaces[0];
  foreach()
    first[] = f[];
}

/**
## Narrow gaps

An empty cell lies in a gap if there is fluid at two opposite offsets from it. */

macro tegu_foreach_gap (scalar c)
{
  if (c[] <= TEGU_TRACE_OF_FLUID)
    for (int di = 0; di <= 2; di++)
      for (int dj = -2*(dimension > 1); dj <= 2*(dimension > 1); dj++)
        for (int dk = -2*(dimension > 2); dk <= 2*(dimension > 2); dk++)
          if (fmin (c[di,dj,dk], c[-di,-dj,-dk]) > TEGU_TRACE_OF_FLUID)
            {...}
}

static bool tegu_has_gap (scalar c)
{
  double found = 0.;
  foreach (reduction(max:found))
    tegu_foreach_gap (c)
      found = fmax (found, 1.);
  return found > 0.;
}

typedef struct {
  int low, high; // the numbers of two drops
} TeguDropPair;

static int tegu_compare_pairs (const void * first, const void * second)
{
  const TeguDropPair * a = (const TeguDropPair *) first, * b = (const TeguDropPair *) second;
  return a->low != b->low ? a->low - b->low : a->high - b->high;
}

static void tegu_note_pair (Array * pairs, int one, int other)
{
  TeguDropPair pair = {min (one, other), max (one, other)};
  if (pair.low == 0 || pair.low == pair.high)
    return;
  for (long at = 0; at < pairs->len; at += sizeof pair)
    if (tegu_compare_pairs ((char *) pairs->p + at, &pair) == 0)
      return;
  array_append (pairs, &pair, sizeof pair);
}

#if _MPI
static void tegu_share_pairs (Array * pairs)
{
  int mine = pairs->len, sizes[npe()], starts[npe()], total = 0;
  MPI_Allgather (&mine, 1, MPI_INT, sizes, 1, MPI_INT, MPI_COMM_WORLD);
  for (int rank = 0; rank < npe(); rank++)
    starts[rank] = total, total += sizes[rank];
  TeguDropPair * everyones = qcalloc (total/sizeof (TeguDropPair) + 1, TeguDropPair);
  MPI_Allgatherv (pairs->p, mine, MPI_BYTE, everyones, sizes, starts, MPI_BYTE, MPI_COMM_WORLD);
  for (size_t k = 0; k < total/sizeof (TeguDropPair); k++)
    tegu_note_pair (pairs, everyones[k].low, everyones[k].high);
  free (everyones);
}
#endif

// The pairs of drops that face each other across a gap, in order. The caller frees the array.
static Array * tegu_close_pairs (scalar c, scalar number)
{
  Array * pairs = array_new();
  foreach (serial)
    tegu_foreach_gap (c)
      tegu_note_pair (pairs, number[di,dj,dk], number[-di,-dj,-dk]);
#if _MPI
  tegu_share_pairs (pairs);
#endif
  if (pairs->len > 0)
    qsort (pairs->p, pairs->len/sizeof (TeguDropPair), sizeof (TeguDropPair), tegu_compare_pairs);
  return pairs;
}

/**
## Choosing fractions

This is the greedy colouring of a graph. Fractions are counted by their place in `interfaces`. */

typedef struct {
  int known;             // the fractions at the start
  int * fraction;        // of each drop
  unsigned char * near;  // for each drop, whether each known fraction has fluid within two cells
  TeguDropPair * pairs;
  int pair_count;
} TeguDrops;

static unsigned char * tegu_fractions_near (scalar number, int count)
{
  int known = list_len (interfaces);
  unsigned char * near = qcalloc ((size_t) (count + 1)*known, unsigned char);
  foreach (serial)
    if (number[] > 0.) {
      unsigned char * row = near + (size_t) number[]*known;
      for (scalar c in interfaces) {
        foreach_neighbor()
          if (c[] > TEGU_TRACE_OF_FLUID)
            *row = true;
        row++;
      }
    }
#if _MPI
  MPI_Allreduce (MPI_IN_PLACE, near, (count + 1)*known, MPI_UNSIGNED_CHAR, MPI_MAX, MPI_COMM_WORLD);
#endif
  return near;
}

static bool tegu_fraction_is_free (const TeguDrops * drops, int drop, int fraction)
{
  if (fraction < drops->known && drops->near[(size_t) drop*drops->known + fraction])
    return false;
  for (const TeguDropPair * pair = drops->pairs; pair < drops->pairs + drops->pair_count; pair++)
    if ((pair->low == drop && drops->fraction[pair->high] == fraction) ||
        (pair->high == drop && drops->fraction[pair->low] == fraction))
      return false;
  return true;
}

static int tegu_first_free_fraction (const TeguDrops * drops, int drop)
{
  int fraction = 0;
  while (!tegu_fraction_is_free (drops, drop, fraction))
    fraction++;
  return fraction;
}

// Of two drops in one fraction, the one that can take the earlier fraction moves.
static void tegu_colour_drops (TeguDrops * drops)
{
  for (const TeguDropPair * pair = drops->pairs; pair < drops->pairs + drops->pair_count; pair++)
    if (drops->fraction[pair->low] == drops->fraction[pair->high]) {
      int low = tegu_first_free_fraction (drops, pair->low);
      int high = tegu_first_free_fraction (drops, pair->high);
      drops->fraction[low < high ? pair->low : pair->high] = min (low, high);
    }
}

static void tegu_move_drop (scalar number, int drop, int from, int to)
{
  while (list_len (interfaces) <= to)
    tegu_add_fraction();
  scalar source = interfaces[from], target = interfaces[to];
  foreach()
    if (number[] == drop)
      target[] += source[], source[] = 0.;
}

static void tegu_separate_drops (int from)
{
  scalar c = interfaces[from], number[];
  foreach()
    number[] = c[] > TEGU_TRACE_OF_FLUID;
  int count = tag (number);
#if TREE
  set_prolongation (number, refine_injection);
#endif
  Array * pairs = tegu_close_pairs (c, number);
  if (pairs->len > 0) {
    if (!tegu_single_interface)
      tegu_split_off_fraction();
    TeguDrops drops = {list_len (interfaces), qcalloc (count + 1, int),
                       tegu_fractions_near (number, count), (TeguDropPair *) pairs->p,
                       pairs->len/sizeof (TeguDropPair)};
    for (int drop = 1; drop <= count; drop++)
      drops.fraction[drop] = from;
    tegu_colour_drops (&drops);
    for (int drop = 1; drop <= count; drop++)
      if (drops.fraction[drop] != from)
        tegu_move_drop (number, drop, from, drops.fraction[drop]);
    free (drops.fraction), free (drops.near);
  }
  array_free (pairs);
}

void no_coalescence (void)
{
  for (int k = 0; k < list_len (interfaces); k++)
    if (tegu_has_gap (interfaces[k]))
      tegu_separate_drops (k);
}

/**
## Events */

event defaults (i = 0)
{
  if (number_of_interfaces > 1)
    tegu_split_off_fraction();
  while (list_len (interfaces) < number_of_interfaces)
    tegu_add_fraction();
  number_of_interfaces = 0;
}

event vof (i++)
  no_coalescence();

event tracer_advection (i++)
{
  foreach() {
    double total = 0.;
    for (scalar c in interfaces)
      total += c[];
    f[] = clamp (total, 0., 1.);
  }
}

event cleanup (i = end)
{
  if (tegu_single_interface) {
    free (interfaces);
    interfaces = tegu_single_interface;
    tegu_single_interface = NULL;
  }
}
