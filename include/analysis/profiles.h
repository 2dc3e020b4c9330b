/**
# Profiles along an axis

The box is cut across an axis into slices of equal thickness, and a profile holds the mean of a
field over each. A cell counts with the part of its volume `dv()` that lies in the slice, unless its
value is `nodata`. `docs/analysis.md` describes the calls. */

typedef struct {
  int count;          // of slices
  double start, step; // slice j has its middle at start + j*step
  double * mean;      // of each slice, or nodata if it has no volume; the caller frees it
} Profile;

// It has no means yet.
static inline Profile tegu_slices (int axis, int n, const char * file, int line)
{
  if (!grid)
    tegu_fatal_at (file, line, "a profile needs a grid: call init_grid() or run() first");
  if (axis < 0 || axis >= dimension || n < 0)
    tegu_fatal_at (file, line, "a profile takes an axis from 'x' to '%c', and n may not be negative",
                   'w' + dimension);
#if TEGU_TREE
  const int * roots = tegu_cells.roots;
#else
  const int * roots = tegu_levels[0].cells;
#endif
  Profile slices = {n ? n : roots[axis] << depth(), 0., 0., NULL};
  slices.step = L0*roots[axis]/roots[0]/slices.count;
  slices.start = *tegu_program.origin[axis] + slices.step/2.;
  return slices;
}

static inline double tegu_at_centre (Point point, scalar s)
{
  bool is_staggered = false;
  foreach_dimension()
    is_staggered |= s.d.x != 0;
  if (is_staggered)
    return interpolate_linear (point, s, x, y, z);
  return s[];
}

/**
Lengths along the axis are whole numbers here: a cell is `count` long, and a slice `cells`. */

static inline Profile profile (scalar s, char axis = dimension > 1 ? 'y' : 'x', int n = 0,
                               const char * tegu_file = __builtin_FILE(),
                               int tegu_line = __builtin_LINE())
{
  Profile result = tegu_slices (axis - 'x', n, tegu_file, tegu_line);
  int count = result.count;
  double * sums = tegu_allocate (2*count, sizeof (double));
  foreach (reduction(+:sums[:2*count]))
    if (s[] != nodata && dv() > 0.) {
      long cells = axis == 'x' ? point.n.x : axis == 'y' ? point.n.y : point.n.z;
      long low = (long) ((axis == 'x' ? point.i : axis == 'y' ? point.j : point.k) - GHOSTS)*count;
      double value = tegu_at_centre (point, s);
      for (int j = low/cells; j*cells < low + count; j++) {
        long shared = min ((j + 1)*cells, low + count) - max (j*cells, low);
        double volume = dv()*shared/count;
        sums[j] += volume*value, sums[count + j] += volume;
      }
    }
  for (int j = 0; j < count; j++)
    sums[j] = sums[count + j] > 0. ? sums[j]/sums[count + j] : nodata;
  result.mean = sums;
  return result;
}

/**
Lines of the time, the middle of a slice and each field's mean there, and then a blank line. */

static inline void output_profile (scalar * list, FILE * fp = stdout,
                                   char axis = dimension > 1 ? 'y' : 'x', int n = 0,
                                   const char * tegu_file = __builtin_FILE(),
                                   int tegu_line = __builtin_LINE())
{
  Profile slices = tegu_slices (axis - 'x', n, tegu_file, tegu_line);
  int columns = 0;
  double * means[list_len (list) + 1];
  for (scalar s in list)
    means[columns++] = profile (s, axis, n, tegu_file, tegu_line).mean;
  for (int j = 0; tegu_rank == 0 && j < slices.count; j++) {
    fprintf (fp, "%g %g", t, slices.start + j*slices.step);
    for (int column = 0; column < columns; column++)
      fprintf (fp, " %g", means[column][j]);
    fputc ('\n', fp);
  }
  if (tegu_rank == 0)
    fputc ('\n', fp), fflush (fp);
  while (columns > 0)
    free (means[--columns]);
}
