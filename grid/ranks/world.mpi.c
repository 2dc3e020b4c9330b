// Starting together, and splitting the grid.
#include "grid/ranks/world.h"

#include "base/report.h"
#include "gpu/profile.h"
#include "gpu/sharing.h"
#include "grid/ranks.h"
#include "grid/uniform/levels.h"

int tegu_rank = 0, tegu_rank_count = 1;
MPI_Comm tegu_world;
TeguSplit tegu_split;
int tegu_thread_support;

static void share_node(void) {
  MPI_Comm node;
  int rank = 0, count = 1;
  MPI_Comm_split_type(tegu_world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &rank);
  MPI_Comm_size(node, &count);
  MPI_Comm_free(&node);
  tegu_device_share_node(rank, count);
}

// Tegu's own threads, which compile kernels and write files, never call MPI.
static void check_thread_support(void) {
  MPI_Query_thread(&tegu_thread_support);
  if (tegu_thread_support < MPI_THREAD_FUNNELED && tegu_rank == 0)
    tegu_notice("this MPI grants only MPI_THREAD_SINGLE, but Tegu compiles and writes in threads. "
                "If the run misbehaves, use an MPI that grants MPI_THREAD_FUNNELED");
}

void tegu_ranks_start(void) {
  int started = 0;
  MPI_Initialized(&started);
  if (!started)
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &tegu_thread_support);
  MPI_Comm_rank(MPI_COMM_WORLD, &tegu_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &tegu_rank_count);
  MPI_Comm_dup(MPI_COMM_WORLD, &tegu_world);
  if (tegu_rank_count == 1)
    return;
  tegu_world_end_together();
  tegu_profile_set_rank(tegu_rank);
  share_node();
  check_thread_support();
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
