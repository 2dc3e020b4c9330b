#include "grid/particles/gather.h"

#include "grid/ranks/world.h"

#include <stdlib.h>

double *tegu_rows_of_others(const double *rows, int count, int length, int *received) {
  int *sizes = tegu_allocate(2 * (size_t)tegu_rank_count, sizeof *sizes);
  int *starts = sizes + tegu_rank_count;
  const int own = tegu_world_count((size_t)count * (size_t)length);
  tegu_world_meet("an exchange of particles", (uint64_t)length);
  MPI_Allgather(&own, 1, MPI_INT, sizes, 1, MPI_INT, tegu_world);
  // This rank's own rows go last, where they are passed over.
  size_t total = 0;
  for (int rank = 0; rank < tegu_rank_count; rank++)
    if (rank != tegu_rank)
      starts[rank] = tegu_world_count(total), total += (size_t)sizes[rank];
  starts[tegu_rank] = tegu_world_count(total);
  double *all = tegu_reallocate(NULL, total + (size_t)own + 1, sizeof *all);
  MPI_Allgatherv(rows, own, MPI_DOUBLE, all, sizes, starts, MPI_DOUBLE, tegu_world);
  *received = (int)(total / (size_t)length);
  free(sizes);
  return all;
}
