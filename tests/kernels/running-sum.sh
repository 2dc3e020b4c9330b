# A loop that reads a neighbour which it writes gets one notice on a device, unless the order of its
# cells cannot matter or it says that it knows.
cat >sum.c <<'PROGRAM'
scalar p[], q[];
int main()
{
  init_grid (8);
  for (scalar s in {p, q})
    foreach()
      s[] = s[0,-1] + Delta;
  foreach()
    p[] = p[1] + q[-1];
  foreach (nowarning)
    p[] = p[-1];
  foreach (serial)
    p[] = p[-1];
  foreach()
    if ((point.i + point.j) % 2)
      p[] = p[-1];
}
PROGRAM
compile sum.c sum -grid=hip/multigrid
./sum 2>log
expect_text log "sum.c:6: this loop reads a neighbour of a field that it writes"
expect_equal "$(grep -c 'reads a neighbour' log)" 1
