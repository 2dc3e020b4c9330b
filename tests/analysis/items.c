// A loop over items reads a linear field exactly wherever it locates a cell, with its conditions
// applied, and each point belongs to one rank.
// grids: multigrid quadtree
// on: single

scalar s[];
s[left] = dirichlet (3.*y);
s[right] = dirichlet (4. + 3.*y);
s[bottom] = dirichlet (2.*x);
s[top] = dirichlet (6. + 2.*x);

int main()
{
  size (2.);
  init_grid (16);
#if TREE
  refine (level < 6 && sq (x - 1.) + sq (y - 1.) < sq (0.4));
#endif
  foreach()
    s[] = 2.*x + 3.*y;

  enum { COUNT = 700 };
  TeguItems * list = tegu_items_new (3, 1);
  tegu_items_resize (list, COUNT);
  real * heights = tegu_item_reals (list, 1, TEGU_WRITE);
  for (int n = 0; n < COUNT; n++)
    heights[n] = 0.1 + 1.8*(n % 37)/37.;

  double error = 0., cell_error = 0.;
  int found = 0;
  tegu_foreach_item (item, list, reduction(max:error) reduction(max:cell_error)
                     reduction(+:found)) {
    coord at = {-0.2 + 2.4*(item.index + 0.5)/COUNT, tegu_item_real (item, 1)};
    Point point = locate (at.x, at.y);
    tegu_set_item_real (item, 0, at.x);
    tegu_set_item_int (item, 0, point.level < 0);
    if (point.level < 0)
      continue;
    found++;
    error = max (error, fabs (interpolate (s, at.x, at.y) - 2.*at.x - 3.*at.y));
    cell_error = max (cell_error, fabs (s[1,0] - 2.*(x + Delta) - 3.*y) +
                      (fabs (at.x - x) > 0.501*Delta));
  }
  fprintf (stderr, "%d found; errors %.3f %.3f\n", found, error, cell_error);

  // Dropping those that this rank lacks leaves each point once, with its own values.
  int count, * outside = tegu_items_marked (list, 0, &count);
  tegu_items_remove (list, outside, count);
  free (outside);
  int left = 0, inside = 0;
  double sum = 0.;
  tegu_foreach_item (item, list, reduction(+:left) reduction(+:inside) reduction(+:sum)) {
    left++;
    inside += locate (tegu_item_real (item, 0), tegu_item_real (item, 1)).level >= 0;
    sum += tegu_item_real (item, 0);
  }
  fprintf (stderr, "%d left, %d inside, at a mean x of %.3f\n", left, inside, sum/left);
  tegu_items_free (list);
}
