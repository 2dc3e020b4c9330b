/**
# Upper Hessenberg systems

`solve_hessenberg (H, x)` solves $H y = x$ and leaves $y$ in `x`. The matrix has `nl` rows, is stored
row by row, and is zero below its first subdiagonal. It is not changed. The function may be called in
a loop, for one column of layers.

Plane rotations $G_k$ of the columns $k - 1$ and $k$, from the last to the second, make
$U = H G_{n-1} \cdots G_1$ triangular. Each column of $U$ is used for back substitution as soon as it
is known, so only one is kept. Then $y = G_{n-1} \cdots G_1 U^{-1} x$. No pivot is needed, and the cost
is $O(n^2)$.

Reference: Henry (1994), The shifted Hessenberg system solve computation, Cornell Theory Center. */

void solve_hessenberg (const double * H, double * x)
{
  double column[nl], cosine[nl], sine[nl];
  for (int row = 0; row < nl; row++)
    column[row] = H[row*nl + nl - 1];
  for (int k = nl - 1; k > 0; k--) {
    double below = H[k*nl + k - 1], diagonal = hypot (below, column[k]);
    cosine[k] = column[k]/diagonal, sine[k] = below/diagonal;
    x[k] /= diagonal;
    for (int row = 0; row < k; row++) {
      double before = H[row*nl + k - 1];
      x[row] -= x[k]*(cosine[k]*column[row] + sine[k]*before);
      column[row] = cosine[k]*before - sine[k]*column[row];
    }
  }
  x[0] /= column[0];
  for (int k = 1; k < nl; k++) {
    double upper = x[k - 1], lower = x[k];
    x[k - 1] = cosine[k]*upper + sine[k]*lower;
    x[k] = cosine[k]*lower - sine[k]*upper;
  }
}
