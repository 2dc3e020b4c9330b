# tegu check names the same loops as the run sends to the host, and no others.

cat >loops.c <<'PROGRAM'
scalar a[], b[];
double * table, fixed[4];
struct { unsigned on: 1; } bits;
int fibonacci (int n) { return n < 2 ? n : fibonacci (n - 1) + fibonacci (n - 2); }
double pick (const double * from, int at) { return from[at]; }
void keep (double * place, double value) { *place = value; }
int main()
{
  init_grid (4);
  table = calloc (4, sizeof (double));
  foreach() b[] = pick (table, a[]); // host
  foreach() b[] = pick (fixed, a[]) + table[point.level];
  foreach() for (int k = 0; k < 4; k++) if (a[] > k) b[] += table[k];
  foreach() { int k; if (a[] > 0) for (k = N - 1; k >= 0; k--) b[] += fixed[k]; }
  foreach() { int k = 0; while (table[k] < a[]) k = 2*k + 1; b[] = k; } // host
  foreach() b[] = fibonacci (a[]); // host
  foreach() b[] = fibonacci (3);
  foreach() b[] = bits.on; // host
  foreach() keep (table + 1, a[]); // host
  foreach() { double own; keep (&own, a[]); b[] = own; }
  foreach() { again: if (++b[] < 3) goto again; } // host
  foreach() { if (a[] > 0) goto done; b[] = 1; done:; }
  foreach (overflow) b[1] = a[]; // host
  coord p, box[2] = {{0, 0}, {1, 1}}, n = {2, 2};
  foreach_region (p, box, n) b[] = p.x; // host
  free (table);
}
PROGRAM
lines_of_host_loops() { grep -o 'loops.c:[0-9]*:.* runs on the host' "$1" | cut -d: -f2 | xargs; }

expected=$(grep -n '// host' loops.c | cut -d: -f1 | xargs)
tegu check loops.c >report.txt 2>&1
expect_equal "$(lines_of_host_loops report.txt)" "$expected"
compile loops.c loops -grid=hip/multigrid
./loops 2>notices.txt
expect_equal "$(lines_of_host_loops notices.txt)" "$expected"

sed -i 's/(overflow)/()/' loops.c
tegu check loops.c >report.txt 2>&1
expect_text report.txt 'this loop stops the run, because it writes to other cells'
