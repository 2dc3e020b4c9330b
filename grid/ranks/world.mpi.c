// Starting, splitting and ending together.
#include "grid/ranks/world.h"

#include "base/report.h"
#include "gpu/profile.h"
#include "gpu/sharing.h"
#include "grid/ranks.h"
#include "grid/uniform/levels.h"

#include <unistd.h>

int tegu_rank = 0, tegu_rank_count = 1;
MPI_Comm tegu_world;
TeguSplit tegu_split;

// A rank that leaves tells the next how many steps of communication it took. If the next is
// waiting in a later one, it would wait for ever.
static long steps_taken, steps_of_previous_rank;
static MPI_Request farewell;

static bool is_finalized(void) {
  int finalized = 0;
  MPI_Finalized(&finalized);
  return finalized;
}

// Rank 0 may be about to print the reason for an error that all ranks have met.
static void end_all_ranks(int status) {
  if (tegu_rank > 0)
    usleep(300000);
  if (is_finalized())
    return;
  if (!tegu_is_failing())
    tegu_notice("rank %d exits with status %d, which ends the job", tegu_rank, status);
  MPI_Abort(MPI_COMM_WORLD, status);
}

static int previous_rank(void) {
  return (tegu_rank + tegu_rank_count - 1) % tegu_rank_count;
}

static void share_node(void) {
  MPI_Comm node;
  int rank = 0, count = 1;
  MPI_Comm_split_type(tegu_world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &rank);
  MPI_Comm_size(node, &count);
  MPI_Comm_free(&node);
  tegu_device_share_node(rank, count);
}

void tegu_ranks_start(void) {
  int started = 0, thread_support = 0;
  MPI_Initialized(&started);
  if (!started)
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &thread_support);
  MPI_Comm_rank(MPI_COMM_WORLD, &tegu_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &tegu_rank_count);
  if (tegu_rank_count == 1)
    return;
  MPI_Comm_dup(MPI_COMM_WORLD, &tegu_world);
  tegu_on_failure(end_all_ranks);
  tegu_profile_set_rank(tegu_rank);
  share_node();
  MPI_Irecv(&steps_of_previous_rank, 1, MPI_LONG, previous_rank(), TEGU_TAG_FAREWELL, tegu_world,
            &farewell);
}

void tegu_ranks_stop(void) {
  if (is_finalized())
    return;
  if (tegu_rank_count > 1) {
    MPI_Request sent;
    MPI_Isend(&steps_taken, 1, MPI_LONG, (tegu_rank + 1) % tegu_rank_count, TEGU_TAG_FAREWELL,
              tegu_world, &sent);
    MPI_Wait(&farewell, MPI_STATUS_IGNORE);
    MPI_Wait(&sent, MPI_STATUS_IGNORE);
  }
  MPI_Finalize();
}

static void require_previous_rank(void) {
  if (farewell == MPI_REQUEST_NULL && steps_of_previous_rank < steps_taken)
    tegu_fatal(
        "rank %d has ended while rank %d still needs it. Every rank must run the same loops, "
        "reductions and outputs, whatever pid() is",
        previous_rank(), tegu_rank);
}

void tegu_world_wait(MPI_Request *requests, int count) {
  steps_taken++;
  require_previous_rank();
  for (int i = 0; i < count; i++)
    while (requests[i] != MPI_REQUEST_NULL) {
      MPI_Request either[] = {requests[i], farewell};
      int which = 0;
      MPI_Waitany(2, either, &which, MPI_STATUS_IGNORE);
      requests[i] = either[0], farewell = either[1];
      require_previous_rank();
    }
}

static _Noreturn void refuse_split(void) {
  if (tegu_rank > 0) // rank 0 says it, and ends the others
    MPI_Barrier(tegu_world);
  const int *cells = tegu_split.cells;
  int most = tegu_rank_count - 1;
  while (!tegu_split_choose(&tegu_split, most))
    most--;
  tegu_fatal(
      "a grid of %d x %d x %d cells cannot be split over %d ranks: each needs a box at least "
      "%d cells wide. Use a finer grid, or fewer ranks, such as %d",
      cells[0], cells[1], cells[2], tegu_rank_count, TEGU_FEWEST_CELLS_PER_RANK, most);
}

void tegu_ranks_split(int depth, TeguBox boxes[]) {
  static const int overlaps[] = {8, 8, 4}; // about as deep as a fused kernel's rim
  const int *cells = tegu_levels[depth].cells;
  tegu_split =
      (TeguSplit){.dimensions = tegu_program.dimensions,
                  .depth = depth,
                  .cells = {cells[0], cells[1], cells[2]},
                  .most_overlap = tegu_program.device ? overlaps[tegu_program.dimensions - 1] : 0};
  if (!tegu_split_choose(&tegu_split, tegu_rank_count))
    refuse_split();
  for (int level = 0; level <= depth; level++) {
    cells = tegu_levels[level].cells;
    boxes[level] = tegu_levels[level].own = (TeguBox){.high = {cells[0], cells[1], cells[2]}};
    if (level <= tegu_split.shared_level)
      continue;
    tegu_levels[level].own = tegu_ranks_share(level);
    boxes[level] = tegu_split_region(&tegu_split, tegu_rank, level,
                                     tegu_even_rim(tegu_split_overlap(&tegu_split, level)), false);
  }
  if (tegu_rank == 0 && tegu_rank_count > 1 && tegu_is_verbose())
    tegu_notice("the grid is split over %d x %d x %d ranks from level %d on", tegu_split.ranks[0],
                tegu_split.ranks[1], tegu_split.ranks[2], tegu_split.shared_level + 1);
}

TeguBox tegu_ranks_share(int level) {
  return tegu_split_share(&tegu_split, tegu_rank, level);
}
