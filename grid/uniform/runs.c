#include "grid/uniform/runs.h"

#include "grid/ranks.h"
#include "grid/uniform/storage.h"

void tegu_queue_binding(const TeguBinding *binding, int level, TeguRun *run) {
  const TeguBody *body = binding->body;
  TeguBuffer *buffers[body->slot_count + 1];
  for (int n = 0; n < body->slot_count; n++)
    buffers[n] = tegu_accessed_buffer(binding, n);
  run->body = body;
  run->layout = tegu_levels[level].layout;
  run->buffers = buffers;
  run->numbers = binding->numbers;
  run->half = 0;
  if (tegu_rank_count > 1 && !body->shares_memory)
    tegu_ranks_enqueue(binding, level, run);
  else
    tegu_enqueue(run);
  run->buffers = NULL;
  tegu_changes++;
}

void tegu_before_host_run(const TeguBinding *binding, int level) {
  if (tegu_rank_count == 1)
    return;
  for (int n = 0; n < binding->access_count; n++) {
    const TeguAccess *access = &binding->accesses[n];
    if (access->read)
      tegu_ranks_request(tegu_accessed_buffer(binding, n), level, access->anchor, access->low,
                         access->high);
  }
  tegu_ranks_exchange();
  if (binding->may_touch_any)
    for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
      tegu_ranks_before_host_read(tegu_field_buffer(*s, level));
}

void tegu_after_host_run(const TeguBinding *binding) {
  if (tegu_rank_count > 1)
    tegu_ranks_note_writes(binding);
  for (int n = 0; tegu_rank_count > 1 && n < binding->access_count; n++)
    if (binding->accesses[n].written)
      tegu_ranks_changed(tegu_accessed_buffer(binding, n));
}

// ---- The points of a loop -----------------------------------------------------------------------

static int level_of(const TeguSweep *sweep) {
  const TeguLoop *loop = sweep->loop;
  bool is_given = (loop->kind >= TEGU_LOOP_LEVEL && loop->kind <= TEGU_LOOP_LEVEL_OR_LEAF) ||
                  loop->options & TEGU_ON_LEVEL;
  int level = is_given ? sweep->arguments[0] : tegu_grid.depth;
  if (level < 0 || level > tegu_grid.depth)
    tegu_fatal_at(loop->file, loop->line,
                  "this loop is over level %d, but the grid has levels 0 to %d", level,
                  tegu_grid.depth);
  return level;
}

static void narrow_to_side(TeguBox *box, const TeguSweep *sweep, const TeguLevel *level) {
  int side = sweep->arguments[0], axis = side / 2;
  if (side < 0 || side >= 2 * tegu_program.dimensions)
    tegu_fatal_at(sweep->loop->file, sweep->loop->line,
                  "foreach_boundary() takes a side of the box, such as left, and %d is none", side);
  bool walled = !tegu_program.period[axis];
  if (side % 2)
    box->high[axis] = box->low[axis] + (walled && box->low[axis] == 0);
  else
    box->low[axis] = box->high[axis] - (walled && box->high[axis] == level->cells[axis]);
}

static void narrow_to_point(TeguBox *box, coord position) {
  Point point = tegu_locate(position.x, position.y, position.z);
  const int indices[3] = {point.i, point.j, point.k};
  for (int axis = 0; axis < 3; axis++)
    if (point.level < 0)
      box->high[axis] = box->low[axis];
    else {
      box->low[axis] = indices[axis] - tegu_first_index(axis);
      box->high[axis] = box->low[axis] + 1;
    }
}

static void describe_box(TeguPoints *points, const TeguLoop *loop, const TeguBox *box) {
  unsigned staggered = loop->kind == TEGU_LOOP_FACES      ? loop->faces
                       : loop->kind == TEGU_LOOP_VERTICES ? 7
                                                          : 0;
  staggered &= ~points->open_ends & ((1U << tegu_program.dimensions) - 1);
  for (int axis = 0; axis < 3; axis++) {
    points->low[axis] = box->low[axis] + tegu_first_index(axis);
    points->cells[axis] = box->high[axis] + tegu_first_index(axis);
    points->high[axis] = points->cells[axis] + (int)(staggered >> axis & 1);
  }
}

void tegu_choose_box(TeguSweep *sweep) {
  TeguPoints *points = &sweep->points;
  points->kind = TEGU_BOX_OF_POINTS;
  points->level = level_of(sweep);
  points->open_ends = 0;
  const TeguLevel *level = &tegu_levels[points->level];
  TeguBox box = tegu_rank_count > 1 ? tegu_ranks_share(points->level) : level->layout->cells;
  for (int axis = 0; tegu_rank_count > 1 && axis < 3; axis++)
    points->open_ends |= (unsigned)(box.high[axis] < level->cells[axis]) << axis;
  if (sweep->loop->kind == TEGU_LOOP_BOUNDARY)
    narrow_to_side(&box, sweep, level);
  else if (sweep->loop->kind == TEGU_LOOP_POINT)
    narrow_to_point(&box, sweep->box[0]);
  describe_box(points, sweep->loop, &box);
  sweep->point = level->first;
}

void tegu_queue_box(const TeguSweep *sweep, const TeguBinding *binding, const TeguResult *results) {
  const TeguPoints *points = &sweep->points;
  TeguRun run = {.open_ends = points->open_ends, .results = results};
  for (int axis = 0; axis < 3; axis++) {
    run.box.low[axis] = points->low[axis] - tegu_first_index(axis);
    run.box.high[axis] = points->cells[axis] - tegu_first_index(axis);
  }
  // Ranks treat a loop that shares memory as one on the host, which it may be on some of them.
  if (binding->body->shares_memory && !sweep->has_copies)
    tegu_before_host_run(binding, points->level);
  tegu_queue_binding(binding, points->level, &run);
  if (binding->body->shares_memory)
    tegu_after_host_run(binding);
}

void tegu_before_host_box(TeguSweep *sweep, const TeguBinding *binding, bool fetch) {
  if (!sweep->has_copies)
    tegu_before_host_run(binding, sweep->points.level);
  for (int n = 0; fetch && n < binding->access_count; n++)
    tegu_buffer_host(tegu_accessed_buffer(binding, n),
                     binding->accesses[n].written ? TEGU_WRITE : TEGU_READ);
}

// Like the host, such a kernel may read any stored cell.
const TeguCellFinder *tegu_open_level_to_items(const TeguBinding *binding, TeguItemSlot *slots) {
  tegu_before_host_run(binding, tegu_grid.depth);
  for (int n = 0; n < binding->access_count; n++)
    slots[n] = (TeguItemSlot){.buffer = tegu_accessed_buffer(binding, n)};
  return NULL;
}
