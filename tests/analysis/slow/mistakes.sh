# Mistakes with particles name the user's line, and a loop that deposits on a field adds up.
cat >wrong.c <<'END'
#include "particles.h"
vector u[];
scalar s[];
int main (int argc, char * argv[]) {
  init_grid (argc);
  Particles * set = argv[1][0] == 'n' ? NULL : new_particles ("set", u);
  foreach_new_particle (set, argv[1][0] == 'c' ? -3 : 400000)
    particle.tau = argv[1][0] == 't' ? -1. : 1.;
  foreach_particle (set)
    s[] += 1.;
  printf ("%.0f\n", 4.*statsf (s).sum);
}
END
compile wrong.c wrong -grid=hip/multigrid
expect_failure 'wrong.c:7: error: these particles do not exist yet' ./wrong null
expect_failure "wrong.c:7: error: 'set' cannot take -3 new particles" ./wrong count
expect_failure "tau >= 0.' failed in the loop at wrong.c:7" ./wrong tau
expect_equal "$(./wrong fine 2>log)" 400000
expect_text log 'wrong.c:9: this loop runs on the host because it writes to a field'
tegu check wrong.c >checked 2>&1
expect_text checked 'wrong.c:9: note: this loop runs on the host, because it writes to a field'

compile wrong.c threads -grid=multigrid -fopenmp
expect_equal "$(OMP_NUM_THREADS=4 ./threads fine)" 400000
