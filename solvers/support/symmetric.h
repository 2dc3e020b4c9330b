/**
# Symmetric matrices in their own axes

Small matrices of the grid's dimension. These names are not part of the public interface. */

typedef struct {
  double m[dimension][dimension];
} TeguMatrix;

#define tegu_each_axis(k) for (int k = 0; k < dimension; k++)

/**
$A = R \, \mathrm{diag}(\lambda) \, R^T$: the columns of `axes` are the eigenvectors. */

typedef struct {
  TeguMatrix axes;
  double values[dimension];
} TeguSpectrum;

static inline TeguMatrix tegu_transposed (TeguMatrix a)
{
  TeguMatrix result;
  tegu_each_axis (i)
    tegu_each_axis (j)
      result.m[i][j] = a.m[j][i];
  return result;
}

static inline TeguMatrix tegu_product (TeguMatrix a, TeguMatrix b)
{
  TeguMatrix result = {{{0.}}};
  tegu_each_axis (i)
    tegu_each_axis (j)
      tegu_each_axis (k)
        result.m[i][j] += a.m[i][k]*b.m[k][j];
  return result;
}

// R A R^T
static inline TeguMatrix tegu_turned (TeguMatrix a, TeguMatrix r)
{
  return tegu_product (tegu_product (r, a), tegu_transposed (r));
}

/**
One of Jacobi's rotations, by the smaller angle that clears the entry $(p, q)$ of `a`. */

static inline void tegu_jacobi_rotation (TeguMatrix * a, TeguMatrix * axes, int p, int q)
{
  double entry = a->m[p][q], gap = (a->m[q][q] - a->m[p][p])/2.;
  double reach = fabs (gap) + sqrt (sq (gap) + sq (entry));
  double tangent = reach > fabs (entry)/2. ? (gap < 0. ? - entry : entry)/reach : 0.;
  double cosine = 1./sqrt (1. + sq (tangent)), sine = tangent*cosine;
  a->m[p][p] -= tangent*entry, a->m[q][q] += tangent*entry;
  a->m[p][q] = a->m[q][p] = 0.;
#if dimension > 2
  int r = 3 - p - q;
  double with_p = a->m[r][p], with_q = a->m[r][q];
  a->m[r][p] = a->m[p][r] = cosine*with_p - sine*with_q;
  a->m[r][q] = a->m[q][r] = sine*with_p + cosine*with_q;
#endif
  tegu_each_axis (k) {
    double along_p = axes->m[k][p], along_q = axes->m[k][q];
    axes->m[k][p] = cosine*along_p - sine*along_q;
    axes->m[k][q] = sine*along_p + cosine*along_q;
  }
}

/**
In 2D one rotation is exact. In 3D each round at least squares the error, and four reach rounding. */

static inline TeguSpectrum tegu_spectrum (TeguMatrix a)
{
  TeguSpectrum result;
  tegu_each_axis (i)
    tegu_each_axis (j)
      result.axes.m[i][j] = i == j;
#if dimension == 2
  tegu_jacobi_rotation (&a, &result.axes, 0, 1);
#else
  for (int round = 0; round < 4; round++) {
    tegu_jacobi_rotation (&a, &result.axes, 0, 1);
    tegu_jacobi_rotation (&a, &result.axes, 0, 2);
    tegu_jacobi_rotation (&a, &result.axes, 1, 2);
  }
#endif
  tegu_each_axis (k)
    result.values[k] = a.m[k][k];
  return result;
}

static inline TeguMatrix tegu_matrix_of (TeguSpectrum spectrum)
{
  TeguMatrix result = {{{0.}}};
  tegu_each_axis (i)
    tegu_each_axis (j)
      tegu_each_axis (k)
        result.m[i][j] += spectrum.axes.m[i][k]*spectrum.values[k]*spectrum.axes.m[j][k];
  return result;
}

/**
## Fields */

static inline TeguMatrix tegu_read_symmetric (Point point, tensor s)
{
#if dimension == 2
  return (TeguMatrix){{{s.x.x[], s.x.y[]}, {s.x.y[], s.y.y[]}}};
#else
  return (TeguMatrix){{{s.x.x[], s.x.y[], s.x.z[]}, {s.x.y[], s.y.y[], s.y.z[]},
                       {s.x.z[], s.y.z[], s.z.z[]}}};
#endif
}

static inline void tegu_write_symmetric (Point point, tensor s, TeguMatrix a)
{
  s.x.x[] = a.m[0][0], s.x.y[] = a.m[0][1], s.y.y[] = a.m[1][1];
#if dimension > 2
  s.x.z[] = a.m[0][2], s.y.z[] = a.m[1][2], s.z.z[] = a.m[2][2];
#endif
}

// The entry (i, j) is the derivative of component i along direction j.
static inline TeguMatrix tegu_vector_gradient (Point point, vector v)
{
  TeguMatrix result;
  int i = 0;
  for (scalar s in {v}) {
    int j = 0;
    foreach_dimension()
      result.m[i][j++] = (s[1] - s[-1])/(2.*Delta);
    i++;
  }
  return result;
}
