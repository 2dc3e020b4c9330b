// What all ranks know of each other's parts, and the passes that find it out.
#include "gpu/profile.h"
#include "grid/parts/parts.h"
#include "grid/ranks/world.h"

#include <stdlib.h>

long *tegu_leaf_counts;
unsigned tegu_leaf_levels;

static TeguArray *own_part;

void tegu_use_cuts(void) {
  TeguTreePart *part = tegu_describe_part(tegu_cuts, tegu_rank);
  tegu_array_release(own_part);
  own_part = tegu_array_new(tegu_part_bytes(part), "a rank's part of the tree");
  memcpy(tegu_array_host(own_part, TEGU_WRITE), part, own_part->bytes);
  free(part);
}

TeguPassArguments tegu_part_arguments(TeguIntent intent) {
  TeguPassArguments tree = tegu_pass_arguments(intent);
  tree.from = tegu_array_device(own_part, TEGU_READ);
  return tree;
}

TeguCensus tegu_take_census(TeguPassNumber pass, TeguPassArguments *tree, int first, int end) {
  TeguCensus census;
  TeguArray *counts = tegu_array_new(sizeof census, "the tree's counts");
  tree->to = tegu_array_device(counts, TEGU_WRITE);
  tegu_pass_over(pass, tree, first, end);
  tegu_array_read(counts, 0, sizeof census, &census);
  tegu_array_release(counts);
  return census;
}

TeguCensus tegu_census_of_cells(TeguPassNumber pass) {
  TeguPassArguments tree = tegu_part_arguments(TEGU_WRITE);
  return tegu_take_census(pass, &tree, tegu_level_start(0), tegu_level_start(TEGU_TREE_LEVELS));
}

void tegu_pass_over_part(TeguPassNumber pass) {
  TeguPassArguments tree = tegu_part_arguments(TEGU_WRITE);
  tegu_pass_over(pass, &tree, tegu_level_start(0), tegu_level_start(TEGU_TREE_LEVELS));
}

typedef struct {
  int leaves, leaf_levels, cut_leaf, depth;
} Report;

static Report own_report(void) {
  const TeguCensus census = tegu_census_of_cells(TEGU_PASS_survey);
  Report report = {tegu_set_size(TEGU_SET_LEAVES) - census.foreign_leaves, census.leaf_levels,
                   census.cut_leaf, 0};
  for (int level = 0; level < TEGU_TREE_LEVELS; level++)
    report.depth = tegu_tree.counts.live[level] > 0 ? level : report.depth;
  return report;
}

void tegu_survey_parts(void) {
  const size_t ranks = (size_t)tegu_rank_count;
  const Report own = own_report();
  Report *reports = tegu_allocate(ranks, sizeof *reports);
  int *cut_leaves = tegu_allocate(ranks, sizeof *cut_leaves);
  tegu_stats.gathers++;
  tegu_world_meet("a change of the mesh", 0);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, reports, sizeof own, MPI_BYTE, tegu_world);
  tegu_leaf_counts = tegu_reallocate(tegu_leaf_counts, ranks, sizeof *tegu_leaf_counts);
  tegu_grid = (Grid){.n = own.leaves};
  tegu_leaf_levels = 0;
  for (size_t rank = 0; rank < ranks; rank++) {
    tegu_grid.tn += tegu_leaf_counts[rank] = reports[rank].leaves;
    tegu_leaf_levels |= (unsigned)reports[rank].leaf_levels;
    cut_leaves[rank] = reports[rank].cut_leaf;
    if (reports[rank].depth > tegu_grid.depth)
      tegu_grid.depth = tegu_grid.maxdepth = reports[rank].depth;
  }
  tegu_tree.shallowest = __builtin_ctz(tegu_leaf_levels | 1U << tegu_grid.depth);
  tegu_note_cut_leaves(cut_leaves);
  free(reports);
  free(cut_leaves);
  tegu_forget_seams(NULL);
  tegu_spoil_all_copies();
}
