# Sums for each droplet run as kernels, for any number of droplets.
source "$HERE/common.bash"
compile "$HERE/programs/binned.c" binned -grid=hip/multigrid
TEGU_STATS=checked.json ./binned >checked.out
expect_text checked.out "256 drops"
same_as_whole ./binned 256 32
moves_less_than $((256 * 256 * 4 / 10))
TEGU_STATS=many.json ./binned 1024 4 >many.out
expect_text many.out "65536 drops"
expect_equal "$(statistic many.json host_fallbacks)" 0
# Only the loop that looks up an array needs another kernel, for the array's new length.
(($(statistic many.json compiled) <= 1)) || fail "more droplets needed new kernels"

cat >told.c <<'END'
scalar m[];
int main() {
  init_grid (8);
  double v[4] = {0};
  foreach (serial) v[(int) m[]] += x;
  foreach() if (m[] > 1.) puts ("large");
  foreach() printf ("%g\n", m[]);
}
END
tegu check told.c >report.txt 2>&1
expect_equal "$(grep -o 'small grids, [a-z]* [a-z]*' report.txt | xargs)" \
  "small grids, a kernel small grids, only the"
