/**
# The cells of a tree

A cell is *active* if it is a leaf or has leaves below it. Other cells exist so that stencils stay on
their own level: *halos* are the children of leaves, and *ghosts* lie outside the box. A masked cell
is a ghost within the box. `cell`, `neighbor()`, `child()` and `aparent()` are all Points. */

enum { active = TEGU_IS_ACTIVE, leaf = TEGU_IS_LEAF, border = 4, user = 4 };
enum { none = -1 };

#define tegu_place(at) (tegu_word (at, TEGU_STATE) >> TEGU_PLACE_SHIFT)
#define tegu_has_flags(at, wanted, among)                                                  \
  ((tegu_word (at, TEGU_STATE) & ((among) | 127 << TEGU_PLACE_SHIFT)) ==                   \
   ((wanted) | TEGU_INSIDE << TEGU_PLACE_SHIFT))

#define is_leaf(at) (tegu_word (at, TEGU_STATE) & TEGU_IS_LEAF)
#define is_active(at) (tegu_word (at, TEGU_STATE) & TEGU_IS_ACTIVE)
#define tegu_inner(at) (tegu_place (at) == TEGU_INSIDE)
#define is_boundary(at) (tegu_place (at) >= TEGU_BEYOND_SIDE)
#define is_boundary_point(at) is_boundary (at)
#define is_refined(at) tegu_has_flags (at, TEGU_IS_ACTIVE, TEGU_IS_ACTIVE | TEGU_IS_LEAF)
#define is_prolongation(at) tegu_has_flags (at, 0, TEGU_IS_ACTIVE)
#define is_vertex(at) (tegu_word (at, TEGU_NOTE) & TEGU_HAS_VERTEX)
#define is_border(at) (false)
#define is_coarse() (tegu_neighbors_of (point) > 0)
#define is_refined_check() is_refined (point)
#define bid(at) (tegu_place (at) - TEGU_BEYOND_SIDE)
#define allocated_child(...) (tegu_place (child(__VA_ARGS__)) != TEGU_ABSENT)

TEGU_INLINE bool tegu_allocated (Point point, int i, int j, int k)
{
  NOT_UNUSED (j), NOT_UNUSED (k);
  return tegu_place (neighborp(i,j,k)) != TEGU_ABSENT;
}

/**
On several ranks, a walk also meets cells of other ranks, which are not *local*. Within a loop every
cell of the domain is, so that no result depends on the ranks. */

#if _MPI
# define tegu_is_foreign(at) \
  (tegu_rank_count > 1 && tegu_word (at, TEGU_NOTE) >> TEGU_ZONE_SHIFT > TEGU_SEAM)
# define is_local(at) (tegu_inner (at) && (tegu_loop_depth > 0 || !tegu_is_foreign (at)))
#else
# define is_local(at) tegu_inner (at)
#endif

/**
The members of `cell`. Only `flags` can be changed, and only on the host. */

TEGU_INLINE int tegu_neighbors_of (Point at)
{
  return tegu_word (at, TEGU_STATE) >> TEGU_RING_SHIFT & 0xff;
}

static inline int tegu_pid_of (Point at)
{
#if _MPI
  if (tegu_inner (at))
    return tegu_is_foreign (at) ? tegu_owner_of (at) : tegu_rank;
#endif
  return TEGU_INSIDE - tegu_place (at);
}

static inline unsigned short * tegu_flags_of (Point at)
{
  return (unsigned short *) tegu_word_address (at, TEGU_STATE) +
    (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

/**
For `foreach_boundary()`: whether the cell's neighbour on a side of it belongs to the boundary
`wanted`. */

static inline bool tegu_faces_boundary (Point point, int side, int wanted)
{
  return bid (neighborp(tegu_side_step (side, 0), tegu_side_step (side, 1),
                        tegu_side_step (side, 2))) == wanted;
}

/**
## The shape of the tree */

#define tegu_has_mask() (tegu_mask_sides != 0)
#define tree_is_full() (tegu_shallowest_leaf() == depth() && !tegu_has_mask())
#define update_cache() tegu_settle_tree()

/**
## Loops

The statement of `tegu_each_level()` is repeated as `tegu_cascade_next()` says. */

#define tegu_each_level(l, first, last, step)                                                \
  for (TeguCascade tegu_cascade = {first, last, step, false};                                \
       tegu_cascade_next (&tegu_cascade);)                                                   \
    for (int l = tegu_cascade.level, tegu_once = 1; tegu_once; tegu_once = 0)

#define foreach_halo(kind, ...) tegu_foreach_halo_##kind (__VA_ARGS__)

macro tegu_foreach_halo_prolongation (int l, Reduce reductions = None)
{
  tegu_foreach_in (TEGU_SET_BORDERING, l, l, reductions)
    {...}
}

macro tegu_foreach_halo_restriction (int l, Reduce reductions = None)
{
  tegu_foreach_in (TEGU_SET_GHOSTS, l, l, reductions)
    if (level > 0 && tegu_inner (parent))
      {...}
}

macro foreach_boundary_level (int l)
{
  tegu_foreach_in (TEGU_SET_GHOSTS, l, l)
    if (is_boundary (cell))
      {...}
}

macro foreach_cell_all()
{
  for (TeguWalk tegu_walk = {.ghosts = true}; tegu_walk_next (&tegu_walk);)
    if (!tegu_walk.rising) {
      Point point = tegu_walk.point;
      {...}
      tegu_walk.descend = true;
    }
}

macro foreach_cell_post_all (bool condition)
{
  for (TeguWalk tegu_walk = {.ghosts = true}; tegu_walk_next (&tegu_walk);) {
    Point point = tegu_walk.point;
    if (tegu_walk.rising)
      {...}
    else
      tegu_walk.descend = condition;
  }
}
