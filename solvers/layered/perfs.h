/**
# A record of the solver's effort

Included after the other layered headers, this writes [the file `perfs`](../support/perfs.h). Its one
solve is that of the pressure, or else that of the implicit surface, or else zeros. */

#include "support/perfs.h"

event perfs (i++)
{
#if NH
  mgstats solve = mgp;
#elif IMPLICIT_H
  mgstats solve = mgH;
#else
  mgstats solve = {0};
#endif
  tegu_write_perfs ("mgp.i mgp.nrelax", &solve, 1, nl);
}
