// An internal wave, with a density that follows a temperature.
// grids: multigrid1D
// on: cpu

#include "layered/hydro.h"
#include "layered/implicit.h"
#define drho(T) (- 0.001*(T))
#include "layered/dr.h"
#include "internal-wave.h"

event init (i = 0)
{
  set_interface();
  foreach()
    foreach_layer()
      T[] = point.l == 0 ? - EXCESS/0.001 : 0.;
}

int main (void)
{
  run_internal_wave();
}
