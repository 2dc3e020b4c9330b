#include "grid/io/domain.h"

#include "base/report.h"
#include "grid/ranks.h"
#include "grid/uniform/levels.h"

void tegu_require_grid(const char *what) {
  if (!*tegu_program.grid)
    tegu_fatal("%s: there is no grid: call init_grid() first, or make this call in an event", what);
}

void tegu_require_field(const char *what, scalar s) {
  tegu_require_grid(what);
  if (s.i < 0 || s.i >= TEGU_MAX_HANDLES || (!tegu_is_constant(s) && !tegu_fields[s.i].name))
    tegu_fatal("%s: field %d was deleted, or never made", what, s.i);
}

int tegu_require_fields(const char *what, const scalar *list) {
  tegu_require_grid(what);
  int count = 0;
  while (list && list[count].i >= 0)
    tegu_require_field(what, list[count++]);
  return count;
}

const char *tegu_name_of(scalar s) {
  return tegu_fields[s.i].name ? tegu_fields[s.i].name : "constant";
}

TeguValues tegu_values(TeguBuffer *buffer, int layer, TeguIntent intent) {
  const TeguLayout *layout = buffer->layout;
  return (TeguValues){tegu_buffer_host(buffer, intent), layout,
                      layout->origin + layer * layout->layer_stride};
}

TeguValues tegu_field_values(scalar s, int level, TeguIntent intent) {
  const int layer = tegu_layer_of(s);
  if (intent == TEGU_READ && level < tegu_grid.depth && !tegu_levels[level].buffers[s.i - layer])
    return (TeguValues){NULL, tegu_levels[level].layout, 0};
  TeguBuffer *buffer = tegu_field_buffer(s, level);
  if (intent == TEGU_READ && tegu_rank_count > 1)
    tegu_ranks_before_host_read(buffer);
  return tegu_values(buffer, layer, intent);
}
