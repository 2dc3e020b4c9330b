// Names from inside Basilisk, as programs use them, and as programs' own.
// flags: -no-view
// grids: multigrid quadtree
// fallbacks: 1
#include "display.h"
#include "run.h"

attribute { int colour; }
scalar heat[];
const scalar rate[] = 2.;

static int own_names (int datasize)
{
  int _k = 1, _constant = 2, _attribute = 3, lfopen = 4, new_block_vector = 5;
  struct { int datasize; } record = {datasize};
  return record.datasize + _k + _constant + _attribute + lfopen + new_block_vector;
}

event report (i = 0)
{
  fprintf (stderr, "own %d, fields %d\n", own_names (10), (int) (datasize/sizeof (real)));
  _attribute[heat.i].colour = 7;
  fprintf (stderr, "%s %d\n", _attribute[heat.i].name, heat.colour);

  _constant[rate.i - _NVARMAX] *= 3.;
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += rate[];
  fprintf (stderr, "constant %g %g\n", _constant[rate.i - _NVARMAX], sum);

  int numbers[25] = {0}, distinct = 0;
  foreach_vertex() {
    if (_k % 5 == 4)
      continue;
    numbers[_k]++;
  }
  for (int n = 0; n < 25; n++)
    distinct += numbers[n] == 1;
  int moments = 0;
  foreach (reduction(+:moments))
    foreach_neighbor (1)
      moments += sq (_k) + (_l == 1);
  fprintf (stderr, "numbered %d, offsets %d, messages %d\n", distinct, moments, display_poll (0));

  int table[4] = {10, 20, 30, 40}, * rows[] = {table}, ** p = rows;
  fprintf (stderr, "%d %d %d %g\n", (*p + 1)[1], (table + 3 - 2)[2], 2[table], (1. + 2.)[1]);
}

int main()
{
  N = 4;
  run();
}
