/**
# Spectra of periodic fields

Each field is sampled at the centres of a uniform lattice, and $\hat f(m)$ is the mean of
$f e^{-i m \cdot x}$ over those samples. With $k_1 = 2\pi/L_0$, shell $k$ holds
$$ E_k = \tfrac12 \sum_f \; \sum_{k - 1/2 \,\le\, |m|/k_1 \,<\, k + 1/2} |\hat f(m)|^2. $$
The shells reach the corners of the lattice, so by Parseval's identity they add up to half the mean
of $\sum_f f^2$. `docs/analysis.md` describes the calls. */

#include "grid/spectrum.h"

typedef struct {
  int count;       // of shells
  double dk;       // the wave number of shell 1
  double * energy; // of each shell; the caller frees it
} Spectrum;

// A lattice lacks its first axes, where a grid lacks its last.
enum { TEGU_LATTICE_X = 3 - dimension };

/**
Narrows the lattice to a box around this rank's cells. Each rank has its own entries in the
reduction. */

static inline void tegu_find_own_samples (TeguLattice * lattice)
{
  int entries = 2*dimension*npe(), * least = malloc (entries*sizeof (int));
  for (int entry = 0; entry < entries; entry++)
    least[entry] = 1 << 30;
  long n = lattice->sizes[TEGU_LATTICE_X];
  int first = 2*dimension*pid();
  foreach (reduction(min:least[:entries])) {
    int index[3] = {point.i - GHOSTS, point.j - GHOSTS, point.k - GHOSTS};
    for (int axis = 0; axis < dimension; axis++) {
      int low = index[axis]*n/point.n.x, high = ((index[axis] + 1)*n - 1)/point.n.x + 1;
      least[first + 2*axis] = min (least[first + 2*axis], low);
      least[first + 2*axis + 1] = min (least[first + 2*axis + 1], - high);
    }
  }
  for (int axis = 0; axis < dimension; axis++) {
    int low = least[first + 2*axis], high = - least[first + 2*axis + 1];
    lattice->own.low[TEGU_LATTICE_X + axis] = low < high ? low : 0;
    lattice->own.high[TEGU_LATTICE_X + axis] = low < high ? high : 0;
  }
  free (least);
}

/**
A cell of the lattice's own size gives its value as it is. Others interpolate, at a place that is
staggered as the field is. */

static inline void tegu_sample_lattice (scalar s, TeguLattice lattice, TeguItems * samples)
{
  int n = lattice.sizes[TEGU_LATTICE_X];
  double step = L0/n;
  TeguBox own = lattice.own;
  tegu_foreach_item (item, samples) {
    double place[3] = {X0, Y0, Z0};
    int rest = item.index;
    for (int axis = dimension - 1; axis >= 0; axis--) {
      int low = own.low[TEGU_LATTICE_X + axis], length = max (own.high[TEGU_LATTICE_X + axis] - low, 1);
      place[axis] += (low + rest % length + 0.5)*step;
      rest /= length;
    }
    coord at = {place[0], place[1], place[2]};
    Point point = locate (at.x, at.y, at.z);
    foreach_dimension()
      at.x += s.d.x*step/2.;
    tegu_set_item_real (item, 0, point.level < 0 ? 0. : point.n.x == n ? s[] :
                        interpolate_linear (point, s, at.x, at.y, at.z));
  }
}

static inline Spectrum spectrum (scalar * list, int n = 0, const char * tegu_file = __builtin_FILE(),
                                 int tegu_line = __builtin_LINE())
{
  TeguLattice lattice = tegu_lattice (n, tegu_file, tegu_line);
  if (tegu_rank_count > 1)
    tegu_find_own_samples (&lattice);
  long count = 1;
  for (int axis = 0; axis < 3; axis++)
    count *= lattice.own.high[axis] - lattice.own.low[axis];
  TeguItems * samples = tegu_items_new (1, 0);
  tegu_items_resize (samples, count);
  Spectrum result = {tegu_shell_count (&lattice), 2.*pi/L0, NULL};
  result.energy = tegu_allocate (result.count, sizeof (double));
  for (scalar s in list) {
    tegu_sample_lattice (s, lattice, samples);
    tegu_add_shells (&lattice, samples, result.energy);
  }
  tegu_items_free (samples);
  return result;
}

/**
Lines of the time, a wave number and the energy for each unit of wave number, and then a blank line. */

static inline void output_spectrum (scalar * list, FILE * fp = stdout, int n = 0,
                                    const char * tegu_file = __builtin_FILE(),
                                    int tegu_line = __builtin_LINE())
{
  Spectrum shells = spectrum (list, n, tegu_file, tegu_line);
  if (tegu_rank == 0) {
    for (int k = 0; k < shells.count; k++)
      fprintf (fp, "%g %g %g\n", t, k*shells.dk, shells.energy[k]/shells.dk);
    fputc ('\n', fp), fflush (fp);
  }
  free (shells.energy);
}

#include "include/analysis/profiles.h"
