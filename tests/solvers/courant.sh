# vof.h says when a velocity, set after the step was chosen, is too fast for it.
cat >fast.c <<'END'
#include "advection.h"
#include "vof.h"
scalar f[], * interfaces = {f}, * tracers = NULL;
double courant;
event vof (i++)
  foreach_face (x)
    u.x[] = courant*Delta/dt;
event stop (i = 1);
int main (int argc, char ** argv) { courant = atof (argv[argc - 1]); N = 8, DT = 1.; run(); }
END
compile fast.c fast
./fast 0.8 2>log
expect_text log "the Courant number is 0.8"
./fast 0.5 2>log
expect_no_text log Courant
