# tegu check --run measures a few steps, and leaves the user's files as they were.

mkdir -p 'my case/results' && cd 'my case'
cat >costly.c <<'PROGRAM'
#include "run.h"
scalar a[];
int main (int argc, char ** argv)
{
  FILE * input = fopen ("size", "r"), * near = fopen ("../size", "r");
  assert (input && near && fscanf (input, "%d", &N) == 1);
  fclose (input), fclose (near);
  fclose (fopen ("results/kept", "w"));
  DT = argc > 1 ? atof (argv[1]) : 1.;
  run();
}
event smooth (i++) { foreach() a[] += x; dt = dtnext (DT); }
event shake (i += 2) foreach() a[] += noise();
event stop (t = 100);
PROGRAM
echo 64 >size
echo precious >results/kept

tegu check --run costly.c -O0 -- 0.25 >../report.txt 2>&1
for text in 'It took 20 steps on ' 'with 4096 cells down to level 6' 'the mean of the last 9' \
  'the time step at 0.25.' 'in steps 1 to 10' 'costly.c:13, 5 times on the host, because it calls rand' \
  'Fill a field with the random numbers'; do
  expect_text ../report.txt "$text"
done
# One field of floats, with its ghosts and padding.
bytes=$(grep -o '[0-9]* bytes a cell' ../report.txt | cut -d' ' -f1)
((bytes >= 4 && bytes <= 20)) || fail "$(<../report.txt)"
expect_equal "$(<results/kept)" precious
expect_equal "$(echo *)" 'costly.c results size'

tegu check --run=50 costly.c -O0 -grid=multigrid -- 25 >../report.txt 2>&1
expect_text ../report.txt 'It ended after 5 steps on the CPU'
expect_no_text ../report.txt 'The rest of the run'

echo none >size
expect_failure 'the trial run failed, with status 1' tegu check --run costly.c -O0
expect_text failure 'costly.c:6: error: assertion'
expect_equal "$(echo *)" 'costly.c failure results size'

expect_failure '--run=STEPS with 3 to' tegu check --run=1 costly.c
expect_failure 'only of use with --run' tegu check costly.c -- 1
