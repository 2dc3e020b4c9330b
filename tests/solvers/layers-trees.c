// Non-hydrostatic layers on a changing tree.
// on: cpu
// grids: quadtree

#include "layered/hydro.h"
#include "layered/nh.h"
#include "layered/remap.h"
#include "adaptive-lake.h"

int main (void)
{
  nl = 2, CFL_H = 0.5;
  run_both_lakes();
}
