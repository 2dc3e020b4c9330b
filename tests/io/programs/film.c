// Frame i is grey at level 20 i. The snapshot `saved` is taken after frame 3.
#include "run.h"

scalar s[];
const char * film;
int last_frame;

int main (int argc, char * argv[])
{
  assert (argc > 2);
  film = argv[1], last_frame = atoi (argv[2]);
  N = 4;
  run();
}

event init (i = 0) { restore ("restart"); }

event frame (i++; i <= last_frame)
{
  dt = dtnext (1.);
  reset ({s}, 20.*i + 0.5);
  output_ppm (s, file = film, n = 33, min = 0, max = 255, map = gray);
}

event save (i = 3) dump ("saved");
