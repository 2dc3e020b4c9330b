#include "grid/ranks.h"
#include "grid/view/render.h"

#include <mpi.h>

void tegu_keep_largest_on_first_rank(int64_t *numbers, int count) {
  MPI_Reduce(tegu_rank == 0 ? MPI_IN_PLACE : numbers, tegu_rank == 0 ? numbers : NULL, count,
             MPI_INT64_T, MPI_MAX, 0, MPI_COMM_WORLD);
}
