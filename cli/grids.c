#include "cli/grids.h"

#include "cli/preprocess.h"
#include "cli/system.h"
#include "cli/tree_calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GRID_CHOICES                                                                               \
  "the grids are multigrid, multigrid1D, multigrid3D, cartesian, cartesian1D, bitree, quadtree "   \
  "and octree, with hip/, cuda/ or gpu/ in front for a device"

typedef struct {
  const char *name;
  int dimension; // 0 where `#define dimension` may choose
  bool multigrid, tree;
} Grid;

// "3D" names only the dimension, and leaves the choice of a tree to the program's calls.
static const Grid grids[] = {{"multigrid", 0, true, false},    {"multigrid1D", 1, true, false},
                             {"multigrid3D", 3, true, false},  {"cartesian", 0, false, false},
                             {"cartesian1D", 1, false, false}, {"bitree", 1, true, true},
                             {"quadtree", 0, true, true},      {"octree", 3, true, true},
                             {"tree", 0, true, true},          {"3D", 3, true, true}};

static const char *without_device(const char *name) {
  bool device = string_starts_with(name, "hip/") || string_starts_with(name, "cuda/") ||
                string_starts_with(name, "gpu/");
  return device ? strchr(name, '/') + 1 : name;
}

static const Grid *find_grid(const char *name) {
  for (size_t i = 0; i < sizeof grids / sizeof *grids; i++)
    if (strcmp(grids[i].name, without_device(name)) == 0)
      return &grids[i];
  return NULL;
}

// The grid that is named, and in `device` whether it is on one. "hip/" alone keeps the program's
// own grid. A program that names none is written for a tree.
static bool read_grid(const Options *options, const Expansion *program, Grid *grid, bool *device) {
  const char *own_name = program->grid ? program->grid : "tree";
  const char *name = options->grid ? options->grid : own_name;
  *device = without_device(name) != name;
  if (*device && !*without_device(name))
    name = find_grid(own_name) ? own_name : "tree";
  const Grid *named = find_grid(name);
  if (named)
    *grid = *named;
  else if (options->grid)
    complain("-grid=%s: unknown grid; " GRID_CHOICES, name);
  else
    report_at_line(program->grid_file, program->grid_line, "error",
                   "unknown grid '%s'; " GRID_CHOICES, name);
  return named != NULL;
}

static void make_tree(TranslateOptions *target, const Options *options) {
  target->tree = true;
  target->single_precision = options->single_precision && !options->double_precision;
}

static TreeCalls calls_on(const Options *options, const Expansion *program, TranslateOptions target,
                          bool tree) {
  if (tree)
    make_tree(&target, options);
  char *text = preprocess_quietly(options, program, &target);
  TreeCalls calls = find_tree_calls(program, text);
  free(text);
  return calls;
}

static bool wants_tree(const Options *options, const Expansion *program,
                       const TranslateOptions *target, const char **reason) {
  *reason = "it never changes the mesh";
  TreeCalls possible = find_possible_tree_calls(program);
  if (!possible.changes_mesh && !possible.names_tree && !possible.restores)
    return false;
  const TreeCalls with = calls_on(options, program, *target, true);
  const TreeCalls without =
      with.changes_mesh || with.names_tree ? calls_on(options, program, *target, false) : with;
  if (without.changes_mesh || without.names_tree) {
    *reason = without.changes_mesh ? "it changes the mesh" : "it uses what only a tree has";
    return true;
  }
  if (with.changes_mesh) {
    *reason = "it changes the mesh under #if TREE";
    fprintf(stderr,
            "tegu: the grid is an adaptive tree, because the program changes the mesh under "
            "#if TREE; -grid=%smultigrid%s runs it on a uniform grid\n",
            target->device ? "hip/" : "",
            target->dimension == 2   ? ""
            : target->dimension == 1 ? "1D"
                                     : "3D");
    return true;
  }
  if (with.restores && !with.runs)
    *reason = "it restores a snapshot and runs no solver, so the snapshot keeps its mesh";
  return with.restores && !with.runs;
}

static bool gets_tree(const Options *options, const Expansion *program, const Grid *grid,
                      const TranslateOptions *target, const char **reason) {
  const bool is_asked =
      options->grid && *without_device(options->grid) && strcmp(grid->name, "3D") != 0;
  *reason = target->uniform ? "of -uniform=" : is_asked ? "of -grid=" : "it includes that grid";
  if (target->uniform || !grid->tree)
    return false;
  return is_asked || wants_tree(options, program, target, reason);
}

bool choose_target(const Options *options, const Expansion *program, TranslateOptions *target,
                   const char **reason) {
  Grid grid;
  bool device = false;
  if (!read_grid(options, program, &grid, &device))
    return false;
  int defined = options->dimension ? options->dimension : program->dimension;
  *target = (TranslateOptions){.dimension = grid.dimension ? grid.dimension
                                            : defined      ? defined
                                                           : 2,
                               .multigrid = grid.multigrid,
                               .layers = options->layers || program->layers,
                               .device = device,
                               .single_precision = (device || options->single_precision) &&
                                                   !options->double_precision,
                               .openmp = options->openmp,
                               .mpi = options->mpi,
                               .uniform = options->uniform_level >= 0,
                               .no_view = options->no_view,
                               .as_written = options->as_written,
                               .check = options->check,
                               .quote_source = true};
  if (gets_tree(options, program, &grid, target, reason))
    make_tree(target, options);
  return true;
}
