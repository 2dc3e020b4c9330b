// Lasts a second and a half.
#include "run.h"

event work (i++)
{
  dt = dtnext (1.);
  usleep (100000);
}

event finish (t = 15)
{
  fprintf (stderr, "done\n");
}

int main()
{
  N = 2;
  run();
}
