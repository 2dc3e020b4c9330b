/**
The first rank fails in a way that could leave the launcher waiting. */

#include <unistd.h>

int main (int argc, char * argv[])
{
  if (!strcmp (argv[1], "late")) { // the others have left by then
    if (pid() > 0)
      return 0;
    usleep (300000);
  }
  else if (!strcmp (argv[1], "pipe")) { // it is full, and more is in its buffer
    FILE * plotter = popen ("exec sleep 60", "w");
    for (int n = 0; n < 65536 + 100; n++)
      fputc ('x', plotter);
  }
  else if (!strcmp (argv[1], "finalize")) {
    if (pid() > 0)
      return MPI_Finalize();
    mpi_all_reduce (argc, MPI_INT, MPI_MAX);
  }
  assert (pid() > 0);
}
