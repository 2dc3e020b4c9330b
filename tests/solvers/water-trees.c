// Saint-Venant and its dispersive source on a changing tree.
// on: cpu
// grids: quadtree

#include "green-naghdi.h"
#include "adaptive-lake.h"

int main (void)
{
  run_both_lakes();
}
