/**
# Variable metrics

Gives `cm` and `fm` storage, if they are still constants. On a tree they are refined first, since
other fields are refined with their help. */

#include "stencils.h"

static void tegu_make_metric_variable (void)
{
  if (is_constant (cm))
    cm = new scalar;
  if (is_constant (fm.x))
    fm = new face vector;
#if TREE
  scalar first_declared = {0};
  for (scalar s in {cm, fm})
    tegu_refine_before (s, first_declared);
#endif
}
