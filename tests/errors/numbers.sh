# Notices about single precision and about values that are not finite, and timers that wait.
cat >numbers.c <<'END'
#include "run.h"
scalar sound[], spoiled[];
double factor = 1.;
const char * way;
int main (int argc, char * argv[])
{
  way = argv[argc - 1];
  N = 64;
  run();
}
event init (i = 0)
{
  if (!strcmp (way, "far"))
    origin (0., 4649776.), size (6.4);
  if (!strcmp (way, "wide"))
    origin (0., 4649776.), size (64000.);
  if (!strcmp (way, "end") || !strcmp (way, "sum"))
    factor = -1.;
  bool fails = !strcmp (way, "start") || !strcmp (way, "elapsed");
  timer started = timer_start();
  for (int pass = 0; pass < 2; pass++)
    foreach() {
      assert (!fails);
      sound[] = x, spoiled[] = sqrt (factor*x);
    }
  if (!strcmp (way, "sum"))
    statsf (spoiled);
  if (!strcmp (way, "start"))
    timer_start();
  if (!strcmp (way, "elapsed"))
    timer_elapsed (started);
  fprintf (stderr, "past the timer\n");
}
END
compile numbers.c numbers -grid=hip/multigrid

./numbers far 2>log
expect_equal "$(grep -c 'cells of size 0.1 are too small for single precision, which rounds y' log)" 1
./numbers wide 2>log
expect_no_text log "single precision"
expect_no_text log "not finite"

./numbers end 2>log
expect_text log "the run ends at step 0, t = 0, with values that are not finite in 'spoiled'."
expect_text log "try -DDOUBLE_PRECISION"
./numbers sum 2>log
grep -q 'met a NaN.*try -DDOUBLE_PRECISION' log || fail "a NaN in a reduction has no advice"
TEGU_CHECK=1 expect_failure "try -DDOUBLE_PRECISION" ./numbers end

# A queued assertion fails when the host waits for it, which shows that a timer has.
for way in start elapsed; do
  expect_failure "assertion" ./numbers $way
  expect_no_text failure "past the timer"
done
