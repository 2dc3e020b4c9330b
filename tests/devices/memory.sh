# Running out of memory names the field, what it wanted and what is free.
cat >big.c <<'END'
scalar pressure[];
int main (void) {
  init_grid (1 << 19);
  foreach()
    pressure[] = x;
  return interpolate (pressure, 0.5, 0.5) > 0;
}
END
for grid in hip/multigrid multigrid; do
  compile big.c big -grid=$grid
  expect_failure "out of" ./big
  grep -qE "pressure.* [0-9.]+ [MG]iB.* free" failure || fail "$(cat failure)"
done
