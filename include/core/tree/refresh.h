/**
# Refreshing a tree

Parents are restricted from the finest level up. Then, from the coarsest level down, halos are
prolonged from their parents and ghosts get their conditions. */

/**
Before a parent is restricted, its masked children take the mean of the others. */

static inline void tegu_fill_masked_children (Point point, scalar s)
{
  foreach_blockf (s) {
    double sum = 0.;
    int count = 0;
    foreach_child()
      if (tegu_inner (cell) && s[] != nodata)
        sum += s[], count++;
    foreach_child()
      if (!tegu_inner (cell))
        s[] = count ? sum/count : nodata;
  }
}

/**
Likewise, a face between two masked cells takes the mean of those faces across the middle of the
parent that touch an inner cell. A face that two such parents share is set by the later one. */

foreach_dimension()
static inline void tegu_fill_masked_faces_x (Point point, scalar s)
{
  const bool sets_high_side = !is_refined (neighbor(1));
  foreach_blockf (s) {
    double sum = 0.;
    int count = 0;
    foreach_child()
      if (child.x > 0 && s[] != nodata && (tegu_inner (cell) || tegu_inner (neighbor(-1))))
        sum += s[], count++;
    const double mean = count ? sum/count : nodata;
    foreach_child() {
      if (is_boundary (cell) && is_boundary (neighbor(-1)))
        s[] = mean;
      if (child.x > 0 && sets_high_side && is_boundary (cell) && is_boundary (neighbor(1)))
        s[1] = mean;
    }
  }
}

static inline bool tegu_is_refreshed (scalar s)
{
  return tegu_is_live (s.i) && s.block > 0;
}

static void tegu_restrict_with_masks (const scalar * list, int l)
{
  for (scalar s in list) {
    if (!tegu_has_mask() || !tegu_is_refreshed (s) || s.restriction == no_restriction ||
        s.refine == no_restriction)
      continue;
    if (s.face == 1) {
      vector v = s.v;
      tegu_foreach_in (TEGU_SET_PARENTS, l, l)
        foreach_dimension()
          tegu_fill_masked_faces_x (point, v.x);
    }
    else
      tegu_foreach_in (TEGU_SET_PARENTS, l, l)
        tegu_fill_masked_children (point, s);
  }
  tegu_restrict_level ((scalar *) list, l);
}

static void tegu_prolong_field (scalar s, int l)
{
  if (s.prolongation == refine_bilinear)
    tegu_foreach_in (TEGU_SET_BORDERING, l, l)
      refine_bilinear (point, s);
  else if (s.prolongation && s.prolongation != no_restriction)
    tegu_foreach_in (TEGU_SET_BORDERING, l, l)
      s.prolongation (point, s);
}

/**
Fills the halos of level `l + 1`. A face vector is prolonged whole if its first component is listed,
and after the cells' fields. */

static void tegu_prolong_halos (const scalar * list, int l)
{
  for (int faces = 0; faces < 2; faces++)
    for (scalar s in list)
      if (tegu_is_refreshed (s) && s.refine != no_restriction && (s.face == 1) == faces) {
        if (!faces)
          tegu_prolong_field (s, l);
        else
          foreach_dimension()
            tegu_prolong_field (s.v.x, l);
      }
}

static inline bool tegu_is_any_prolonged (const scalar * list)
{
  for (scalar s in list)
    if (tegu_is_refreshed (s) && s.refine != no_restriction)
      return true;
  return false;
}

static void tegu_refresh_tree (const scalar * list, int finest)
{
  if (tree_is_full()) {
    tegu_boundary_one_level (list, finest);
    return;
  }
  tegu_join_vertices (list);
  tegu_each_level (l, finest - 1, 0, -1)
    tegu_restrict_with_masks (list, l);
  if (!tegu_is_any_prolonged (list)) {
    tegu_copy_images (list);
    return;
  }
  tegu_boundary_one_level (list, 0);
  tegu_each_level (l, 0, finest - 1, 1) {
    tegu_prolong_halos (list, l);
    tegu_fill_ghosts (list, l + 1);
  }
}

/**
Basilisk's headers apply one level's conditions with `boundary_iterate (level, list, l)`. */

#define boundary_iterate(kind, ...) tegu_boundary_iterate_##kind (__VA_ARGS__)
#define tegu_boundary_iterate_level tegu_boundary_one_level

/**
A refresh restricts, unless the tree is uniform. */

static inline void restriction (scalar * list)
{
  boundary (list);
  if (tree_is_full())
    tegu_restrict_changed (list);
}
