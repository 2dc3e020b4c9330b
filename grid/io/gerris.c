// Gerris's simulation files, which GfsView shows. Gerris orders a cell's children by rows, where
// Basilisk orders them by columns, so the domain appears turned, and vectors are turned with it.
#include "base/report.h"
#include "grid/io/failure.h"
#include "grid/io/hierarchy.h"
#include "grid/io/io.h"
#include "grid/io/leaves.h"
#include "grid/ranks.h"
#include "grid/trees.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { GERRIS_LEAF = 16 };

// The mean of one field over a subtree that one rank has whole, and whose parent is shared out.
typedef struct {
  TeguCell cell;
  int field;
  double mean;
} Branch;

typedef struct {
  scalar *named, *sources; // a column has one field's name, and may have another's values
  double *signs;
  TeguHierarchy tree;
  bool gerris_names;
  Branch *branches; // of all ranks
  size_t branch_count;
  bool *is_written;
} Simulation;

static bool is_own(TeguCell cell) {
  return tegu_rank_count == 1 || tegu_is_own(tegu_point_of_cell(cell));
}

static bool leads_to_own(TeguCell cell) {
  return tegu_rank_count == 1 || tegu_leads_to_own(tegu_point_of_cell(cell));
}

static bool is_leaf(const Simulation *simulation, TeguCell cell) {
  return tegu_mesh->is_tree ? tegu_mesh->is_leaf(tegu_point_of_cell(cell))
                            : cell.level == simulation->tree.depth;
}

static double leaf_value(const Simulation *simulation, int field, TeguCell cell) {
  if (!tegu_mesh->is_tree)
    return tegu_value(&tegu_hierarchy_level(&simulation->tree, cell.level)[field], cell.at[0],
                      cell.at[1], cell.at[2]);
  const Point point = tegu_point_of_cell(cell);
  return tegu_place_of_point(point) == TEGU_INSIDE
             ? tegu_mesh->read(simulation->sources[field], point)
             : TEGU_NODATA;
}

static bool is_wholly_own(const Simulation *simulation, TeguCell cell) {
  const int last = (1 << tegu_program.dimensions) - 1;
  return tegu_rank_count == 1 ||
         (is_own(cell) &&
          (is_leaf(simulation, cell) ||
           is_wholly_own(simulation, tegu_child_cell(cell, last, tegu_program.dimensions))));
}

static const Branch *find_branch(const Simulation *simulation, int field, TeguCell cell) {
  for (size_t n = 0; n < simulation->branch_count; n++) {
    const Branch *branch = &simulation->branches[n];
    if (branch->field == field && memcmp(&branch->cell, &cell, sizeof cell) == 0)
      return branch;
  }
  return NULL;
}

// A parent's values are the mean of its children's, which come after it: they are worked out first.
// If the subtree is `shared` between ranks, it is followed only down to the branches.
static double mean_value(const Simulation *simulation, int field, TeguCell cell, bool shared) {
  const Branch *branch = shared ? find_branch(simulation, field, cell) : NULL;
  if (branch)
    return branch->mean;
  if (!shared && is_leaf(simulation, cell))
    return leaf_value(simulation, field, cell);
  double sum = 0;
  int count = 0;
  for (int child = 0; child < 1 << tegu_program.dimensions; child++) {
    const double value = mean_value(simulation, field,
                                    tegu_child_cell(cell, child, tegu_program.dimensions), shared);
    if (value != TEGU_NODATA)
      sum += value, count++;
  }
  return count > 0 ? sum / count : TEGU_NODATA;
}

static void add_own_branches(Simulation *simulation, TeguCell cell) {
  if (is_wholly_own(simulation, cell))
    for (int field = 0; field < simulation->tree.field_count; field++) {
      simulation->branches =
          tegu_reallocate(simulation->branches, simulation->branch_count + 1, sizeof(Branch));
      simulation->branches[simulation->branch_count++] =
          (Branch){cell, field, mean_value(simulation, field, cell, false)};
    }
  else if (leads_to_own(cell) && !is_leaf(simulation, cell))
    for (int child = 0; child < 1 << tegu_program.dimensions; child++)
      add_own_branches(simulation, tegu_child_cell(cell, child, tegu_program.dimensions));
}

static void write_cell(FILE *stream, const Simulation *simulation, TeguCell cell, uint32_t flags) {
  const bool shared = !is_wholly_own(simulation, cell);
  fwrite(&flags, sizeof flags, 1, stream);
  fwrite(&(double){-1.}, sizeof(double), 1, stream); // no solid
  for (int field = 0; field < simulation->tree.field_count; field++) {
    const double value = mean_value(simulation, field, cell, shared);
    fwrite(&(double){value == TEGU_NODATA ? DBL_MAX : simulation->signs[field] * value},
           sizeof(double), 1, stream);
  }
}

// Only this rank's cells.
static void write_subtree(FILE *stream, const Simulation *simulation, TeguCell cell, int number) {
  if (!leads_to_own(cell))
    return;
  const bool leaf = is_leaf(simulation, cell);
  if (is_own(cell))
    write_cell(stream, simulation, cell, (uint32_t)number | (leaf ? GERRIS_LEAF : 0));
  for (int child = 0; !leaf && !ferror(stream) && child < 1 << tegu_program.dimensions; child++)
    write_subtree(stream, simulation, tegu_child_cell(cell, child, tegu_program.dimensions), child);
}

static void write_name(FILE *stream, const char *name, bool gerris_names) {
  if (gerris_names && strlen(name) == 3 && strncmp(name, "u.", 2) == 0 && strchr("xyz", name[2]))
    fputc('U' + (name[2] - 'x'), stream);
  else
    for (; *name; name++)
      fputc(*name == '.' ? '_' : *name, stream);
}

static void write_simulation(FILE *stream, const void *data) {
  const Simulation *simulation = data;
  fputs("1 0 GfsSimulation GfsBox GfsGEdge { binary = 1 ", stream);
  for (int axis = 0; axis < (tegu_program.dimensions == 3 ? 3 : 2); axis++)
    fprintf(stream, "%c = %g ", 'x' + axis, 0.5 + *tegu_program.origin[axis] / *tegu_program.size);
  for (int field = 0; field < simulation->tree.field_count; field++) {
    fputs(field == 0 ? "variables = " : ",", stream);
    write_name(stream, tegu_name_of(simulation->named[field]), simulation->gerris_names);
  }
  fprintf(stream, " } {\n  Time { t = %g }\n", *tegu_program.t);
  if (*tegu_program.size != 1)
    fprintf(stream, "  PhysicalParams { L = %g }\n", *tegu_program.size);
  fputs("  VariableTracerVOF f\n}\nGfsBox { x = 0 y = 0 z = 0 } {\n", stream);
  write_subtree(stream, simulation, (TeguCell){0}, 0);
  tegu_relay_to_first_rank(stream, NULL, 0);
  *simulation->is_written = true;
  fputs("}\n", stream);
}

static void send_own_cells(const Simulation *simulation) {
  char *bytes = NULL;
  size_t count = 0;
  FILE *memory = open_memstream(&bytes, &count);
  if (memory)
    write_subtree(memory, simulation, (TeguCell){0}, 0);
  if (!memory || ferror(memory) || fclose(memory) != 0)
    tegu_fatal("output_gfs: out of host memory");
  tegu_relay_to_first_rank(NULL, bytes, count);
  free(bytes);
}

// Rank 0 writes the cells of all ranks, or takes and drops them if it has no file.
static void write_together(Simulation simulation, const char *path, FILE *stream) {
  if (tegu_rank_count > 1)
    add_own_branches(&simulation, (TeguCell){0});
  Branch *own = simulation.branches;
  simulation.branches = tegu_gather_from_all(own, sizeof *own, &simulation.branch_count);
  simulation.is_written = &(bool){false};
  if (tegu_rank == 0)
    tegu_write_output("output_gfs", path, stream, write_simulation, &simulation);
  else
    send_own_cells(&simulation);
  if (tegu_rank == 0 && !*simulation.is_written)
    tegu_relay_to_first_rank(NULL, NULL, 0);
  free(own);
  free(simulation.branches);
}

void tegu_output_gfs(const scalar *list, FILE *stream, const char *path, bool gerris_names) {
  const int listed = tegu_require_fields("output_gfs", list);
  Simulation simulation = {.named = tegu_allocate(listed + 1, sizeof(scalar)),
                           .sources = tegu_allocate(listed + 1, sizeof(scalar)),
                           .signs = tegu_allocate(listed + 1, sizeof(double)),
                           .gerris_names = gerris_names};
  int count = 0;
  for (int at = 0; at < listed; at++) {
    const scalar s = list[at], *v = tegu_fields[s.i].tegu_v;
    const bool is_x = v[0].i == s.i, is_y = v[1].i == s.i;
    const bool turns = tegu_program.dimensions > 1 && (is_x || is_y);
    simulation.named[count] = s;
    simulation.sources[count] = turns ? v[is_x] : s;
    simulation.signs[count] = turns && is_y ? -1 : 1;
    count += !tegu_is_constant(s);
  }
  simulation.tree = tegu_hierarchy(simulation.sources, count, TEGU_READ);
  const int *roots = simulation.tree.roots;
  if ((tegu_mesh->is_tree || tegu_rank_count == 1) && roots[0] * roots[1] * roots[2] == 1)
    write_together(simulation, path, stream);
  else if (tegu_rank == 0)
    tegu_output_failed("output_gfs", path ? path : "to its stream",
                       "it needs one root box, and on a uniform grid one rank: use output_vti()");
  free(simulation.tree.values);
  free(simulation.named);
  free(simulation.sources);
  free(simulation.signs);
}
