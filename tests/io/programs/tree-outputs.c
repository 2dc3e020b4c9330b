// Every output of a tree whose fields are linear, so that each value can be checked from its place.
// Without an argument it makes the tree and the snapshot `tree.dump`; with one it restores that.
#include "input.h"
#include "utils.h"
#include "vtk.h"

scalar a[];
vector u[];
face vector flux[];
vertex scalar corner[];

#define A (x + 10.*y + 100.*z)
a[left] = dirichlet (A);
a[right] = dirichlet (A);
#if dimension > 1
a[top] = dirichlet (A);
a[bottom] = dirichlet (A);
#endif
#if dimension > 2
a[front] = dirichlet (A);
a[back] = dirichlet (A);
#endif

static FILE * create (const char * name)
{
  FILE * fp = fopen (name, "w");
  assert (fp);
  return fp;
}

int main (int argc, char * argv[])
{
  if (argc > 1)
    assert (restore (argv[1]));
  else {
    origin (-1., -1., -0.9);
    size (2.);
    init_grid (4);
    refine (level < 4 && sq(x - 0.2) + sq(y) + sq(z) < 0.2);
    foreach() {
      a[] = A;
      foreach_dimension()
        u.x[] = 2.*x;
    }
  }
  dump ("tree.dump");
  foreach_face()
    flux.x[] = x + y;
  foreach_vertex()
    corner[] = x - y;
  output_vti ({a, u, flux, corner, unity}, "leaves");

  FILE * fp = create ("places");
  foreach (serial)
    fprintf (fp, "%d %g %g %g\n", level, x, y, z);
  fclose (fp);
  fp = create ("cells");
  output_cells (fp);
  fclose (fp);
  output_gfs (file = "tree.gfs", list = {a});

  // Tables hold what interpolate() gives, or the leaf's own value.
  coord box[2] = {{-1.2, -0.9}, {0.9, 0.95}};
  for (int linear = 0; linear <= 1; linear++) {
    output_matrix (a, file = "matrix", n = 7, linear = linear, box = box);
    float header[7], row[7];
    assert ((fp = fopen ("matrix", "r")) && fread (header, sizeof header, 1, fp) && header[0] == 6);
    int rows = 0;
    for (; fread (row, sizeof row, 1, fp); rows++)
      for (int j = 1; j < 7; j++)
        assert (fabs (row[j] - interpolate (a, row[0], header[j], 0., linear)) < 1e-4);
    assert (rows == 7);
    fclose (fp);
  }
  output_ppm (a, file = "a.ppm", n = 16, min = -11, max = 11, map = gray, linear = true, mask = u.x);

  fp = create ("ramp.asc");
  fputs ("ncols 2\nnrows 1\nxllcorner -1\nyllcorner -1\ncellsize 1.25\n3 5\n", fp);
  fclose (fp);
  input_grd (a, file = "ramp.asc", nodatavalue = 7.);
  foreach (serial)
    assert (a[] == (y >= 0.25 ? 7. : x < 0.25 ? 3. : 5.));
}
