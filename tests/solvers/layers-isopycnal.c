// An internal wave, between layers of fixed density.
// grids: multigrid1D
// on: cpu

#include "layered/hydro.h"
#include "layered/implicit.h"
#include "layered/isopycnal.h"
#include "internal-wave.h"

double * drho = (double[]){EXCESS, 0.};

event init (i = 0)
  set_interface();

int main (void)
{
  run_internal_wave();
}
