/**
# The $\lambda_2$ criterion for vortices

With $S$ and $\Omega$ the symmetric and antisymmetric parts of $J = \nabla u$, $\lambda_2$ is the
second largest eigenvalue of
$$ S^2 + \Omega^2 = (J^2 + (J^2)^T)/2. $$
It is negative in the core of a vortex. $J$ comes from centred differences, which are second order.
Next to an embedded solid they are one-sided, and read no value within it.

Reference: Jeong and Hussain (1995), J. Fluid Mech. 285, 69--94. */

/**
One Jacobi rotation, which zeroes `a[p][q]` and turns the columns of `v` along. */

static inline void tegu_jacobi_rotation (double a[dimension][dimension],
                                         double v[dimension][dimension], int p, int q)
{
  double gap = (a[q][q] - a[p][p])/2., coupling = a[p][q];
  double reach = fabs (gap) + hypot (gap, coupling);
  double tangent = reach > 0. ? (gap < 0. ? - coupling : coupling)/reach : 0.;
  double c = 1./sqrt (1. + tangent*tangent), s = c*tangent;
  for (int row = 0; row < dimension; row++) {
    double ap = a[row][p], aq = a[row][q], vp = v[row][p], vq = v[row][q];
    a[row][p] = c*ap - s*aq, a[row][q] = s*ap + c*aq;
    v[row][p] = c*vp - s*vq, v[row][q] = s*vp + c*vq;
  }
  for (int column = 0; column < dimension; column++) {
    double ap = a[p][column], aq = a[q][column];
    a[p][column] = c*ap - s*aq, a[q][column] = s*ap + c*aq;
  }
}

static inline void tegu_order_eigenpairs (double d[dimension], double v[dimension][dimension],
                                          int p, int q)
{
  if (d[p] < d[q]) {
    swap (double, d[p], d[q]);
    for (int row = 0; row < dimension; row++)
      swap (double, v[row][p], v[row][q]);
  }
}

/**
Stores the eigenvalues of the symmetric matrix `a` in `d`, largest first, and the eigenvectors in
the columns of `v`. `a` is overwritten. The rotations converge quadratically, and six sweeps take a
3 × 3 matrix to round-off. */

void eigenvalues (double a[dimension][dimension], double d[dimension],
                  double v[dimension][dimension])
{
  for (int p = 0; p < dimension; p++)
    for (int q = 0; q < dimension; q++)
      v[p][q] = p == q;
  for (int sweep = 0; sweep < 6; sweep++)
    for (int p = 0; p < dimension; p++)
      for (int q = p + 1; q < dimension; q++)
        tegu_jacobi_rotation (a, v, p, q);
  for (int p = 0; p < dimension; p++)
    d[p] = a[p][p];
  for (int p = 0; p < dimension; p++)
    for (int q = p + 1; q < dimension; q++)
      tegu_order_eigenpairs (d, v, p, q);
}

static inline void tegu_gradient_row (Point point, scalar s, double row[dimension])
{
  int axis = 0;
  foreach_dimension()
    row[axis++] = center_gradient (s);
}

void lambda2 (const vector u, scalar l2)
{
  foreach() {
    double J[dimension][dimension], M[dimension][dimension];
    tegu_gradient_row (point, u.x, J[0]);
    tegu_gradient_row (point, u.y, J[1]);
#if dimension > 2
    tegu_gradient_row (point, u.z, J[2]);
#endif
    for (int p = 0; p < dimension; p++)
      for (int q = 0; q < dimension; q++) {
        M[p][q] = 0.;
        for (int m = 0; m < dimension; m++)
          M[p][q] += (J[p][m]*J[m][q] + J[q][m]*J[m][p])/2.;
      }
    double values[dimension], directions[dimension][dimension];
    eigenvalues (M, values, directions);
    l2[] = values[1];
  }
}
