/**
# Changing the mesh

Loops mark the cells, the library decides which must split and which can merge, and the fields'
callbacks run on those, level by level. On a device all of it is kernels. */

typedef struct {
  int nc, nf; // cells coarsened, and cells refined for their own error
} astats;

static void tegu_refine_fields (const scalar * list, int l)
{
  for (scalar s in list)
    if (tegu_is_refreshed (s) && s.refine && s.refine != no_restriction)
      tegu_foreach_in (TEGU_SET_SPLITS, l, l)
        if (s.face || tegu_inner (cell))
          s.refine (point, s);
}

static void tegu_coarsen_fields (const scalar * list, int l)
{
  for (scalar s in list) {
    if (tegu_is_refreshed (s) && s.restriction && s.restriction != no_restriction)
      tegu_foreach_in (TEGU_SET_MERGES, l, l)
        s.restriction (point, s);
    if (tegu_is_refreshed (s) && s.coarsen && s.coarsen != no_restriction)
      tegu_foreach_in (TEGU_SET_MERGES, l, l)
        s.coarsen (point, s);
  }
}

/**
No leaf finer than `finest_split` is marked to split, and no parent finer than `finest_merge` to
merge. */

static TeguChange tegu_change_mesh (const scalar * list, int finest_split, int finest_merge,
                                    bool keeps_marks)
{
  TeguChange change;
  tegu_decide_change (keeps_marks);
  do {
    tegu_begin_change();
    tegu_each_level (l, 0, finest_split, 1)
      tegu_refine_fields (list, l);
    tegu_each_level (l, finest_merge, 0, -1)
      tegu_coarsen_fields (list, l);
  } while (!tegu_end_change (&change));
  return change;
}

static void tegu_refresh_after_change (const scalar * list)
{
  tegu_settle_tree();
  for (scalar s in list)
    if (tegu_is_live (s.i))
      set_dirty_stencil (s);
  boundary (list);
}

/**
## Wavelets

A cell's error is the difference between its value and what its field's prolongation makes of the
coarser level. A prolongation other than the default writes the children, which are then put back. */

enum { TEGU_CHILDREN = 1 << dimension };

static inline void tegu_wavelet_errors (Point point, scalar s, double error[TEGU_CHILDREN])
{
  int n = 0;
  if (s.prolongation == refine_bilinear) {
    foreach_child()
      error[n++] = fabs (s[] - bilinear (point, s));
    return;
  }
  foreach_child()
    error[n++] = s[];
  s.prolongation (point, s);
  n = 0;
  foreach_child() {
    double value = error[n];
    error[n++] = fabs (value - s[]);
    s[] = value;
  }
}

static inline void tegu_mark_children (Point point, const scalar * list, const double * tolerance,
                                       int maxlevel, int minlevel)
{
  int above = 0, not_far_below = 0; // a bit for each child
  for (scalar s in list) {
    double error[TEGU_CHILDREN], most = *tolerance++;
    if (is_constant (s))
      continue;
    tegu_wavelet_errors (point, s, error);
    for (int n = 0; n < TEGU_CHILDREN; n++) {
      above |= (error[n] > most) << n;
      not_far_below |= !(error[n] <= most/1.5) << n;
    }
  }
  foreach_child() {
    bool too_fine = level >= minlevel && (level > maxlevel || !(not_far_below & 1));
    int mark = too_fine || (!is_leaf (cell) && level >= maxlevel) ? TEGU_TOO_FINE : 0;
    if (is_leaf (cell) && level < maxlevel && above & 1)
      mark = TEGU_TOO_COARSE;
    tegu_set_word (point, TEGU_MARK, mark);
    above >>= 1, not_far_below >>= 1;
  }
}

/**
While one level's children hold predictions, the next level must not read them. So unless no
prolongation writes, odd and even levels take turns. */

static void tegu_mark_by_wavelets (const scalar * list, const double * tolerance,
                                   int maxlevel, int minlevel)
{
  int turns = 1;
  for (scalar s in list)
    if (!is_constant (s) && s.prolongation != refine_bilinear)
      turns = 2;
  for (int turn = 0; turn < turns; turn++) {
    tegu_foreach_in (TEGU_SET_PARENTS, 0, TEGU_TREE_LEVELS)
      if ((level & (turns - 1)) == turn)
        tegu_mark_children (point, list, tolerance, maxlevel, minlevel);
  }
}

/**
The metric comes first, since other fields' callbacks use it. */

static scalar * tegu_adapted_fields (scalar * list)
{
  if (list && list != all)
    return list_copy (list);
  scalar * adapted = NULL;
  if (!is_constant (cm)) {
    adapted = list_add (adapted, cm);
    foreach_dimension()
      if (!is_constant (fm.x))
        adapted = list_add (adapted, fm.x);
  }
  for (scalar s in all)
    adapted = list_add (adapted, s);
  return adapted;
}

static inline astats adapt_wavelet (scalar * slist, double * max, int maxlevel, int minlevel = 1,
                                    scalar * list = all)
{
  scalar * adapted = tegu_adapted_fields (list), * tested = list_copy (slist);
  scalar ordered[tegu_field_count + 1];
  if (!is_constant (cm))
    tested = list_add (tested, cm);
  boundary (adapted);
  restriction (tested);
  tegu_order_by_dependence (adapted, ordered);
  tegu_mark_by_wavelets (slist, max, maxlevel, minlevel);
  TeguChange change =
    tegu_change_mesh (ordered, maxlevel > depth() ? depth() : maxlevel - 1, depth() - 1, false);
  if (change.splits || change.merges)
    tegu_refresh_after_change (adapted);
  free (adapted), free (tested);
  astats counts = {change.merges, change.direct_splits};
  return counts;
}

/**
## By a condition

`refine()` goes through the leaves until a whole pass splits none. A pass takes several rounds, since
it also tests the children of some of the leaves that it splits. */

typedef struct {
  bool started, has_split;
} TeguRefinement;

static inline bool tegu_refine_again (TeguRefinement * state)
{
  if (!state->started) {
    boundary (all);
    return state->started = true;
  }
  if (tegu_change_mesh (all, depth(), -1, true).splits > 0) {
    tegu_reopen_marks();
    return state->has_split = true;
  }
  tegu_clear_marks();
  if (!state->has_split)
    return false;
  tegu_refresh_after_change (all);
  state->has_split = false;
  return true;
}

macro refine (bool condition)
{
  for (TeguRefinement tegu_refinement = {0}; tegu_refine_again (&tegu_refinement);)
    foreach (noauto)
      if (!(tegu_word (point, TEGU_MARK) & (TEGU_UNTESTED | TEGU_TESTED)))
        tegu_set_word (point, TEGU_MARK, TEGU_TESTED | (condition ? TEGU_TOO_COARSE : 0));
}

macro unrefine (bool condition)
{
  tegu_foreach_in (TEGU_SET_PARENTS, 0, TEGU_TREE_LEVELS)
    tegu_set_word (point, TEGU_MARK, condition ? TEGU_UNWANTED : 0);
  tegu_change_mesh (all, -1, depth() - 1, false);
  tegu_refresh_after_change (all);
}

/**
## Masks

`mask()` gives each leaf for which `side` is not negative to that boundary. */

static inline void tegu_finish_mask (const int * used)
{
  unsigned sides = 0;
  for (int side = 0; side < TEGU_MAX_SIDES; side++)
    sides |= (used[side] != 0) << side;
  tegu_apply_mask (sides);
}

macro mask (int side)
{
  { // or the next mask() in this block would declare the array again
    int tegu_used[TEGU_MAX_SIDES] = {0};
    for (int tegu_set = TEGU_SET_LEAVES; tegu_set <= TEGU_SET_GHOSTS; tegu_set += TEGU_SET_GHOSTS)
      tegu_foreach_in (tegu_set, 0, TEGU_TREE_LEVELS, reduction(max:tegu_used[:TEGU_MAX_SIDES]))
        if (is_leaf (cell)) {
          int tegu_side = side;
          assert (tegu_side < nboundary);
          if (tegu_side >= 0 && tegu_side < nboundary) {
            tegu_used[tegu_side] = max (tegu_used[tegu_side], 1);
            tegu_set_word (point, TEGU_MARK, (tegu_side + 1) << TEGU_MASK_SHIFT);
          }
        }
    tegu_finish_mask (tegu_used);
  }
}
