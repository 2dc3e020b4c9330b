// The profile so far, as a file.
#include "gpu/profile.h"
#include "grid/io/failure.h"
#include "grid/io/io.h"

void tegu_output_profile(const char *path, int step, double time) {
  FILE *file = tegu_create_output("profiling.h", path);
  if (!file)
    return;
  fprintf(file, "# i = %d, t = %g: runs seconds loop\n", step, time);
  tegu_profile_write(file);
  tegu_close_output(file, "profiling.h", path);
}
