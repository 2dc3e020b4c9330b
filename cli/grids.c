#include "cli/grids.h"

#include "cli/system.h"

#include <stdio.h>
#include <string.h>

#define GRID_CHOICES                                                                               \
  "the grids are multigrid, multigrid1D, multigrid3D, cartesian and cartesian1D, with hip/, "      \
  "cuda/ or gpu/ in front for a device"

typedef struct {
  const char *name;
  int dimension; // 0 where `#define dimension` may choose
  bool multigrid, tree;
} Grid;

static const Grid grids[] = {{"multigrid", 0, true, false},    {"multigrid1D", 1, true, false},
                             {"multigrid3D", 3, true, false},  {"cartesian", 0, false, false},
                             {"cartesian1D", 1, false, false}, {"bitree", 1, true, true},
                             {"quadtree", 0, true, true},      {"octree", 3, true, true}};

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

// The grid, and in `device` whether it is on one. "hip/" alone keeps the program's dimension.
static bool read_grid(const Options *options, const Expansion *program, Grid *grid, bool *device) {
  const char *own_name = program->grid ? program->grid : "multigrid";
  const Grid *own = find_grid(own_name);
  const char *name = options->grid ? options->grid : own_name;
  *device = without_device(name) != name;
  if (*device && !*without_device(name)) {
    *grid = (Grid){"multigrid", own ? own->dimension : 0, true, false};
    return true;
  }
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

bool choose_target(const Options *options, const Expansion *program, TranslateOptions *target) {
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
  if (grid.tree && !target->uniform)
    fprintf(stderr,
            "tegu: the %s becomes a uniform multigrid, of the size that the program asks for; "
            "-uniform=LEVEL sets another\n",
            grid.name);
  return true;
}
