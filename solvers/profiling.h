/**
# A profile while the program runs

With `-DTRACE=2`, this writes the file `profiling` afresh every 19 steps, so that a long run can be
watched. After a heading, each line is a kernel or a loop on the host: how often it has run, the
seconds that it took, and its place in the source. Without that flag the header does nothing. */

#if TRACE > 1
#include "utils.h"

event profiling (i += 19)
{
  if (pid() == 0)
    tegu_output_profile ("profiling", i, t);
}
#endif
