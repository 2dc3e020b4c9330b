// Numbers, names, lists, clones and hooks. No loop runs, so one grid is enough.
// on: cpu
#include "utils.h"

attribute {
  double weight;
}

scalar a[];
vector u[];
tensor strain[];

static void farewell (scalar s)
{
  fprintf (stderr, "deleting %s\n", s.name);
}

void describe (const char * title, scalar * list)
{
  fprintf (stderr, "%s:", title);
  for (scalar s in list)
    fprintf (stderr, " %d=%s", s.i, s.name);
  fputc ('\n', stderr);
}

int main()
{
  init_grid (2);
  scalar first = new scalar, second = new scalar;
  first.weight = 2., first.delete = farewell;
  delete ({first});
  {
    face vector reused[];
    describe ("the lowest numbers", all);
    fprintf (stderr, "fresh attributes: %g %d\n", reused.x.weight, reused.x.delete != NULL);
  }
  describe ("after the block", all);

  u.y.weight = 3.;
  scalar * clones = list_clone ({a, u});
  describe ("clones", clones);
  scalar first_component = clones[1], second_component = clones[2];
  fprintf (stderr, "linked: %d %d %g\n", first_component.v.x.i, first_component.v.y.i,
           second_component.weight);
  delete (clones), free (clones);

  scalar * list = list_concat ({second}, (scalar *){u});
  list = list_prepend (list_add (list_add (list, a), second), strain.y.x);
  list_print (list, stderr);
  vector * vectors = vectors_add (vectors_from_scalars (list + 1), u);
  fprintf (stderr, "%d %d %d %d\n", list_len (list), vectors_len (vectors),
           list_lookup (list, a), list_lookup (list, strain.x.x));
  free (list), free (vectors);

  fprintf (stderr, "%d %d %d\n", lookup_field ("u.y").i, lookup_vector ("u").y.i,
           lookup_field ("absent").i);

  // Headers for metrics put their fields first, in a list of their own.
  scalar * earlier = list_copy (all);
  scalar metric = new scalar;
  free (all);
  all = list_concat ({metric}, earlier);
  free (earlier);
  delete ({second});
  scalar later[];
  describe ("reordered", all);
}
