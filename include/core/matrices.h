/**
# Small dense matrices

`smatrix_inverse()` inverts in place, by Gauss-Jordan elimination with complete pivoting. It returns
the smallest pivot, or 0 if one falls below `pivmin`; the matrix is then spoilt. */

static inline double smatrix_inverse (const int n, double m[n][n], double pivmin)
{
  int came_from[n], went_to[n];
  bool eliminated[n];
  for (int k = 0; k < n; k++)
    eliminated[k] = false;
  double smallest = HUGE;
  for (int pass = 0; pass < n; pass++) {
    int row = 0, pivot = 0;
    double largest = 0.;
    for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++)
        if (!eliminated[r] && !eliminated[c] && fabs (m[r][c]) >= largest)
          largest = fabs (m[r][c]), row = r, pivot = c;
    if (largest < pivmin || largest == 0.)
      return 0.;
    smallest = min (smallest, largest);
    eliminated[pivot] = true, came_from[pass] = row, went_to[pass] = pivot;

    double scale = 1./m[row][pivot];
    m[row][pivot] = 1.;
    for (int c = 0; c < n; c++) {
      double scaled = m[row][c]*scale;
      m[row][c] = m[pivot][c];
      m[pivot][c] = scaled;
    }
    for (int r = 0; r < n; r++)
      if (r != pivot) {
        double factor = m[r][pivot];
        for (int c = 0; c < n; c++)
          m[r][c] = (c == pivot ? 0. : m[r][c]) - m[pivot][c]*factor;
      }
  }

  // Exchanges of rows in the matrix are exchanges of columns in its inverse.
  for (int pass = n - 1; pass >= 0; pass--)
    for (int r = 0; r < n; r++)
      swap (double, m[r][came_from[pass]], m[r][went_to[pass]]);
  return smallest;
}

static inline void matrix_inverse3 (double m[3][3])
{
  double pivot = smatrix_inverse (3, m, 0.);
  assert (pivot > 0.);
}

/**
A matrix on the heap is an array of pointers to the rows of one block. */

static inline void * matrix_new (int rows, int columns, size_t item_size)
{
  char ** starts = tegu_allocate (rows + 1, sizeof (char *));
  starts[0] = tegu_allocate ((size_t) rows*columns, item_size);
  for (int r = 1; r < rows; r++)
    starts[r] = starts[r - 1] + columns*item_size;
  return starts;
}

static inline void matrix_free (void * matrix)
{
  char ** starts = matrix;
  free (starts[0]);
  free (starts);
}

static inline double matrix_inverse (double ** matrix, int n, double pivmin)
{
  return smatrix_inverse (n, (void *) matrix[0], pivmin);
}
