/**
# Polymers of finite length: the FENE-P model

This is [log-conform.h](log-conform.h) with $\eta = 1$ and $\nu = 1/(1 - \mathrm{tr} A/L^2)$, in both
the stress and the relaxation. `L2` is $L^2$, the bound on the trace. The polymers start at rest, where
$\nu A = I$. */

#include "log-conform.h"

double L2 = 1.;

static void tegu_fene_p (double trace, double * nu, double * eta)
{
  *nu = L2/(L2 - trace), *eta = 1.;
}

event defaults (i = 0)
{
  f_r = f_s = tegu_fene_p;
}

event init (i = 0)
{
#if AXI
  const double axes = 3.;
#else
  const double axes = dimension;
#endif
  // A snapshot brings its own trace, which is positive.
  scalar trace = trA;
  foreach()
    if (trace[] == 0.)
      trace[] = 1./(1./axes + 1./L2);
}
