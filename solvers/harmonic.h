/**
# Harmonic analysis while the program runs

Each call of `harmonic_decomposition (s, t, omega)` adds the sample `s` at time `t` to a least-squares
fit, in every cell, of
$$ Z + \sum_i A_i \cos \omega_i t + B_i \sin \omega_i t. $$
`omega` lists the angular frequencies, and ends with 0. The fields `s.harmonic.Z`, `s.harmonic.A[i]` and
`s.harmonic.B[i]` hold the fit once `s.harmonic.invertible` is true. An optional last argument is a field
that receives the mean square of what the fit leaves.

With the basis functions $\varphi$, all cells share the matrix $M = \sum \varphi \varphi^T$. Until that
can be inverted, the fields hold $\sum s \varphi$. From then on a sample corrects the coefficients by
$M^{-1} \varphi$ times the error of their prediction (recursive least squares), so no sample is stored. */

#if SINGLE_PRECISION
# error "harmonic.h needs -DDOUBLE_PRECISION: its first fits are too ill-conditioned for single precision"
#endif

attribute {
  struct {
    scalar * A, * B, Z, E;
    double * omega, ** M;
    bool invertible;
  } harmonic;
}

static scalar * tegu_new_amplitudes (scalar s, int count, char letter)
{
  scalar * list = NULL;
  for (int k = 0; k < count; k++) {
    scalar amplitude = new scalar;
    size_t size = strlen (s.name) + 16;
    amplitude.name = (char *) realloc (amplitude.name, size);
    snprintf (amplitude.name, size, "%s%d%c", s.name, k, letter);
    list = list_append (list, amplitude);
  }
  reset (list, 0.);
  return list;
}

static void tegu_start_harmonics (scalar s, const double * omega, scalar e)
{
  int count = 0;
  while (omega[count] > 0.)
    count++;
  s.harmonic.omega = memcpy (qcalloc (count + 1, double), omega, count*sizeof (double));
  s.harmonic.M = (double **) matrix_new (2*count + 1, 2*count + 1, sizeof (double));
  scalar * cosines = tegu_new_amplitudes (s, count, 'a'), * sines = tegu_new_amplitudes (s, count, 'b');
  scalar Z = new scalar;
  reset ({Z, e}, 0.); // a missing `e` ends the list
  s.harmonic.A = cosines, s.harmonic.B = sines, s.harmonic.Z = Z, s.harmonic.E = e;
  s.harmonic.invertible = false;
}

static void tegu_sum_harmonics (scalar s, scalar * terms, int n, const double basis[n])
{
  NOT_UNUSED (n); // it tells a kernel how much to copy
  scalar squares = s.harmonic.E;
  foreach() {
    int k = 0;
    for (scalar term in terms)
      term[] += s[]*basis[k++];
    if (squares.i >= 0)
      squares[] += sq (s[]);
  }
}

static void tegu_first_harmonic_fit (scalar s, scalar * terms, int n, double inverse[n][n],
                                     double samples)
{
  scalar variance = s.harmonic.E;
  foreach() {
    double sums[n], explained = 0.;
    int row = 0;
    for (scalar term in terms)
      sums[row++] = term[];
    row = 0;
    for (scalar term in terms) {
      term[] = 0.;
      for (int column = 0; column < n; column++)
        term[] += inverse[row][column]*sums[column];
      explained += term[]*sums[row++];
    }
    if (variance.i >= 0)
      variance[] = fmax (variance[] - explained, 0.)/samples;
  }
}

static void tegu_correct_harmonic_fit (scalar s, scalar * terms, int n, double inverse[n][n],
                                       const double basis[n], double samples)
{
  double gain[n], left_over = 1.;
  for (int row = 0; row < n; row++) {
    gain[row] = 0.;
    for (int column = 0; column < n; column++)
      gain[row] += inverse[row][column]*basis[column];
    left_over -= gain[row]*basis[row];
  }
  scalar variance = s.harmonic.E;
  foreach() {
    double error = s[];
    int k = 0;
    for (scalar term in terms)
      error -= term[]*basis[k++];
    k = 0;
    for (scalar term in terms)
      term[] += gain[k++]*error;
    if (variance.i >= 0)
      variance[] += (left_over*sq (error) - variance[])/samples;
  }
}

void harmonic_decomposition (scalar s, double t, double * omega, scalar e = {-1})
{
  if (!s.harmonic.omega)
    tegu_start_harmonics (s, omega, e);
  int count = list_len (s.harmonic.A), n = 2*count + 1;
  double basis[n], inverse[n][n], ** M = s.harmonic.M;
  for (int k = 0; k < count; k++)
    basis[k] = cos (s.harmonic.omega[k]*t), basis[count + k] = sin (s.harmonic.omega[k]*t);
  basis[n - 1] = 1.;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      inverse[row][column] = M[row][column] += basis[row]*basis[column];

  scalar * terms = list_append (list_concat (s.harmonic.A, s.harmonic.B), s.harmonic.Z);
  if (s.harmonic.invertible) {
    smatrix_inverse (n, inverse, 0.);
    tegu_correct_harmonic_fit (s, terms, n, inverse, basis, M[n - 1][n - 1]);
  }
  else {
    tegu_sum_harmonics (s, terms, n, basis);
    if ((s.harmonic.invertible = smatrix_inverse (n, inverse, 1e-6) > 0.))
      tegu_first_harmonic_fit (s, terms, n, inverse, M[n - 1][n - 1]);
  }
  free (terms);
}

// The fields themselves go with the grid.
event cleanup (t = end)
{
  for (scalar s in all)
    if (s.harmonic.omega) {
      free (s.harmonic.A), free (s.harmonic.B), free (s.harmonic.omega);
      matrix_free (s.harmonic.M);
      s.harmonic.A = s.harmonic.B = NULL, s.harmonic.omega = NULL;
    }
}
