// tag() against a flood fill of the same marks, on shapes that wind, touch at corners and cross
// periodic sides. Then the sizes that remove_droplets() keeps.
// grids: multigrid
// on: cpu single
#include "tag.h"

scalar marks[], t_[];

static double scatter (double x, double y, double z)
{
  double s = 43758.5453*sin (127.1*x + 311.7*y + 74.7*z);
  return s - floor (s);
}

typedef struct {
  coord centre;
  double width;
  int region, expected;
} Leaf;

static bool touch (const Leaf * a, const Leaf * b)
{
  bool near = true;
  foreach_dimension() {
    double distance = fabs (a->centre.x - b->centre.x);
    near &= (Period.x ? fmin (distance, L0 - distance) : distance) < (a->width + b->width)*0.501;
  }
  return near;
}

static int flood (Leaf * leaves, int count)
{
  int regions = 0, * stack = qcalloc (count + 1, int);
  for (int first = 0; first < count; first++) {
    int top = 0;
    if (!leaves[first].expected)
      leaves[stack[top++] = first].expected = ++regions;
    while (top > 0)
      for (int from = stack[--top], n = first; n < count; n++)
        if (!leaves[n].expected && touch (&leaves[from], &leaves[n]))
          leaves[stack[top++] = n].expected = regions;
  }
  free (stack);
  return regions;
}

static void check (double density)
{
  foreach (cpu)
    t_[] = marks[] = scatter (x, y, z) < density;
  int found = tag (t_), count = 0;
  Leaf * leaves = qcalloc (grid->n, Leaf);
  foreach (cpu, serial) {
    assert ((t_[] > 0.) == (marks[] > 0.));
    if (marks[])
      leaves[count++] = (Leaf){{x, y, z}, Delta, t_[], 0};
  }
  assert (found == flood (leaves, count));
  int * sizes = qcalloc (found + 1, int), large = 0;
  for (int n = 0; n < count; n++) {
    assert (leaves[n].region == leaves[n].expected);
    sizes[leaves[n].region]++;
  }
  for (int n = 1; n <= found; n++)
    large += sizes[n] >= pow (2, dimension) ? sizes[n] : 0;
  remove_droplets (marks, 2);
  double kept = 0.;
  foreach (reduction(+:kept))
    kept += marks[];
  assert (kept == large);
  fprintf (stderr, "%s regions\n", found > 8 ? "many" : found > 1 ? "few" : found ? "one" : "no");
  free (leaves), free (sizes);
}

int main (void)
{
  periodic (right);
  init_grid (dimension == 3 ? 8 : dimension == 2 ? 32 : 256);
#if TREE
  int finest = depth() + 2;
  refine (level < finest && scatter (y, x, z + level) < (level < finest - 1 ? 0.2 : 0.05));
#endif
  check (0.);
  check (dimension == 3 ? 0.07 : 0.35);
  check (1.);
}
