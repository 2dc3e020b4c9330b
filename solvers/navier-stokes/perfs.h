/**
# A record of the solver's effort

Included after [centered.h](centered.h), this writes [the file `perfs`](../support/perfs.h), with the
three multigrid solves of a step. */

#include "support/perfs.h"

event perfs (i++)
{
  const mgstats solves[] = {mgp, mgpf, mgu};
  tegu_write_perfs ("mgp.i mgp.nrelax mgpf.i mgpf.nrelax mgu.i mgu.nrelax", solves, 3, 1);
}
