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

# A batch system's limit refuses what the machine could hold.
if [[ ! $TEST_SANITIZE ]]; then
  sed -i 's/1 << 19/8192/' big.c
  compile big.c big
  expect_failure "out of host memory: 'pressure' needs 51" bash -c 'ulimit -v 400000; ./big'
fi

# Each of these fields fits, and the system would grant them all.
echo 'int main (void) { init_grid (4096); for (int k = 0; k < 16000; k++) { scalar s = new scalar; } }' >many.c
compile many.c many -w
expect_failure "out of host memory: 's' needs 17" ./many
