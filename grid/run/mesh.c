// The life of the program's mesh, whatever its kind.
#include "grid/mesh.h"

#include "grid/gathered.h"
#include "grid/staleness.h"
#include "grid/values.h"

const TeguMesh *tegu_mesh;
Grid tegu_grid;

void tegu_init_grid(int n) {
  if (!tegu_mesh->make(n))
    return;
  *tegu_program.grid = &tegu_grid;
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++) {
    tegu_mesh->add_field(s->i);
    tegu_staleness_reset(s->i);
  }
}

void tegu_free_grid(void) {
  if (!*tegu_program.grid)
    return;
  tegu_mesh->release();
  *tegu_program.grid = NULL;
}

Point tegu_locate(double x, double y, double z) {
  if (!*tegu_program.grid)
    tegu_fatal("a cell is looked for while there is no grid: call init_grid() or run() first");
  return tegu_mesh->locate(x, y, z);
}

bool tegu_walk_next(TeguWalk *walk) {
  if (!*tegu_program.grid)
    tegu_fatal("foreach_cell() needs a grid: call init_grid() or run() first");
  return tegu_mesh->walk(walk);
}

double tegu_host_read(scalar s, Point point) {
  if (tegu_is_constant(s))
    return tegu_constants[s.i - TEGU_MAX_FIELDS];
  const void *gathered = tegu_gathered_record ? tegu_gathered_value(s, point) : NULL;
  if (gathered)
    return tegu_load(gathered, 0);
  return s.i < 0 || point.level < 0 ? 0 : tegu_mesh->read(s, point);
}

void *tegu_host_address(scalar s, Point point) {
  if (tegu_is_constant(s))
    tegu_fatal("a constant field is written cell by cell: allocate it first, with `new`");
  void *gathered = tegu_gathered_record ? tegu_gathered_value(s, point) : NULL;
  return gathered ? gathered : tegu_mesh->address(s, point);
}
