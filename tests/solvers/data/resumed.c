// A drop in one of the two-phase solvers, which goes on from the file `restart` if there is one.
#if COMPRESSIBLE
# include "compressible/two-phase.h"
# include "compressible/Mie-Gruneisen.h"
#else
# include "navier-stokes/centered.h"
# include "two-phase-clsvof.h"
# include "fene-p.h"
# include "integral.h"
#endif

#define drop (0.3 - hypot (x, 1.3*y))

event init (i = 0)
  if (!restore ("restart")) {
#if COMPRESSIBLE
    fraction (f, drop);
    foreach() {
      frho1[] = f[], frho2[] = 1. - f[], p[] = 1. + f[];
      fE1[] = f[]*2./0.4, fE2[] = (1. - f[])/0.4;
    }
#else
    foreach()
      d[] = drop;
#endif
  }

event middle (i = 4)
  dump ("middle");

event finish (i = 8)
  dump ("final");

int main (void)
{
  N = 16, DT = 0.01, mu1 = mu2 = 0.01;
#if !COMPRESSIBLE
  const scalar sigma[] = 1.;
  d.sigmaf = sigma, L2 = 10.;
#endif
  run();
}
