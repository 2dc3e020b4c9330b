# A program's own particles.h is found before ours, wherever it lies, and our names stay free.
mkdir elsewhere
cat >elsewhere/particles.h <<'END'
typedef int Particles, Particle, particle;
#define foreach_particle() if (1)
int new_particles, output_particles, draw_particles, particle_random, spectrum, profile;
#define THEIRS 1
END
cat >program.c <<'END'
#include "particles.h"
#include "view.h"
int main() { foreach_particle() return !THEIRS; }
END
for flag in -Ielsewhere -solvers=elsewhere -more-solvers=elsewhere; do
  qcc -source "$flag" program.c
done
cp elsewhere/particles.h .
qcc -source program.c
rm particles.h
expect_failure error qcc -source program.c
