scalar a[], b[];
int calls = 0;

static int counted (void)
{
  static int count = 0; // static
  return ++count;
}

static int steps (int n) { return n <= 0 ? 0 : 1 + steps (n - 1); } // recursive

int main()
{
  init_grid (4);
  double * table = calloc (64, sizeof (double));
  table[1] = 5.;
  a[left] = 7.;
  foreach()
    a[] = 1.;
  foreach()
    b[] = rand() > -1; // rand
  foreach()
    b[] += table[(int) a[]]; // table
  foreach()
    b[] += counted() > 0;
  foreach()
    b[] += steps (a[]);
  foreach (serial)
    b[] += rand() < 0;

  // Only the points after the first read a neighbour, which the access set must not miss.
  foreach() {
    if (calls)
      b[] += a[-1];
    calls++; // outer
  }
  foreach()
    if (point.j == GHOSTS + 1)
      printf ("%g ", b[]); // print
  printf ("%d\n", calls);
  free (table);
}
