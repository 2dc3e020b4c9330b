# Loops fuse past a reduction whose result is not needed yet, and a local field that has had its last
# use by then is never stored.
cat >fused.c <<'PROGRAM'
scalar a[];
void halve (scalar s)
{
  foreach()
    s[] /= 2.;
}
double step()
{
  double peak = 0.;
  scalar passing[];
  for (int pass = 0; pass < 2; pass++)
    foreach (reduction(max:peak))
      passing[] = x, peak = max (peak, x);
  halve (passing);
  foreach()
    a[] = 2.*passing[];
  if (peak > 1.)
    foreach()
      a[] = 0.;
  return peak;
}
int main()
{
  init_grid (256);
  fprintf (stderr, "%g\n", step()*512.);
}
PROGRAM
compile fused.c fused -grid=hip/cartesian
TEGU_STATS=stats ./fused 2>log
expect_text log 511
expect_equal "$(statistic stats launches)" 1
one_field=$((256 * 256 * 4))
(($(statistic stats peak_bytes) < 2 * one_field)) || fail "the local field was stored: $(<stats)"
