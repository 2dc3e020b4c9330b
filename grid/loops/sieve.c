#include "grid/loops/sieve.h"

#include "base/map.h"
#include "grid/loops/visits.h"
#include "grid/mesh.h"
#include "grid/tables.h"
#include "grid/trees.h"

#include <stdlib.h>

// The run that is under way. A sieve's loop holds no other.
static struct {
  TeguSweep whole;
  const TeguBinding *binding;
  char *records;
  TeguVisit *visits;
  int count, next;
  int32_t entry;
  // If the host has to take over all that follows a point: that point, and the steps left to do so.
  TeguPointKey last;
  int steps_left;
  bool takes_over;
} run;

static bool writes(const TeguBinding *binding) {
  bool found = binding->body->reduction_count > 0;
  for (int n = 0; n < binding->access_count; n++)
    found |= binding->accesses[n].written;
  return found;
}

// ---- Kernels ------------------------------------------------------------------------------------

// Returns how many points need the host. Their records are fetched if there was room for all.
static int64_t run_trial(int room) {
  const size_t bytes = tegu_record_bytes(run.binding);
  const TeguTable table = tegu_table_new((size_t)room, bytes, NULL);
  TeguSieveBoard board = {table.entries, .capacity = room, .record_bytes = (int)bytes};
  tegu_run_with_board(&run.whole, run.binding, &board, sizeof board);
  tegu_read_board(&board, sizeof board);
  const int64_t count = (unsigned)board.count;
  if (count <= room) {
    run.records = tegu_reallocate(run.records, (size_t)count + 1, bytes);
    tegu_table_read(table, (size_t)count, bytes, run.records);
  }
  tegu_table_free(table);
  return count;
}

static void run_final(void) {
  const size_t bytes = tegu_record_bytes(run.binding);
  tegu_sort_records(run.binding, run.records, run.count);
  const TeguTable table = tegu_table_new((size_t)run.count, bytes, run.records);
  const TeguSieveBoard board = {table.entries, run.count, run.count, (int)bytes, true};
  tegu_run_with_board(&run.whole, run.binding, &board, sizeof board);
  tegu_table_free(table);
}

// The room for records follows the loop's last run.
static bool find_points(void) {
  enum { FEWEST = 64 };
  static TeguMap counts;
  void **last = tegu_map_place(&counts, &run.whole.loop, sizeof run.whole.loop);
  const int room = (int)((uintptr_t)*last / 4 * 5) + FEWEST;
  const int64_t count = run_trial(room);
  const bool is_dense = count > INT32_MAX / 2 ||
                        (count > FEWEST && tegu_records_are_dense(run.binding, count, tegu_grid.n));
  run.count = is_dense ? 0 : (int)count;
  *last = (void *)(uintptr_t)run.count;
  if (run.count > room)
    run_trial(run.count);
  return !is_dense;
}

// ---- The host's points --------------------------------------------------------------------------

static void narrow_box(TeguPoints *points, const TeguPointKey *key, int axes) {
  for (int axis = 0; axis < axes && axis < 3; axis++) {
    points->low[axis] = key->index[axis] + tegu_first_index(axis);
    points->high[axis] = points->low[axis] + 1;
  }
}

static int32_t face_bit(const TeguPointKey *key) {
  const int axis = run.binding->part_axes[key->tag % 4];
  return axis < 0 ? 0 : 1 << (TEGU_FACE_SHIFT + axis);
}

static void visit(TeguSweep *sweep, TeguPointKey *record) {
  sweep->point = tegu_go_to_record(run.binding, record);
  if (tegu_mesh->is_tree) {
    run.entry = face_bit(record);
    sweep->points.list = &run.entry;
    sweep->points.count = 1;
  } else {
    narrow_box(&sweep->points, record, 3);
    sweep->idle_parts = ~(1U << record->tag);
  }
}

static void visit_nothing(TeguSweep *sweep) {
  if (tegu_mesh->is_tree)
    sweep->points.count = 0;
  else
    sweep->points.high[0] = sweep->points.low[0];
}

// After the other parts of the last point come the rest of its row, of its plane, and of the box.
static void take_rest_of_box(TeguSweep *sweep, int step) {
  narrow_box(&sweep->points, &run.last, step);
  if (step < tegu_program.dimensions && step < 3)
    sweep->points.low[step] = run.last.index[step] + tegu_first_index(step) + 1;
  else
    sweep->idle_parts = (2U << run.last.tag) - 1;
}

// The first step is the last point's own entry, for its other faces.
static void take_rest_of_list(TeguSweep *sweep, int step) {
  const Point last = tegu_point_without_cell(run.last.index, run.last.tag / 4);
  const int cell = tegu_find_cell(last.level, last.i, last.j, last.k), face = face_bit(&run.last);
  TeguPoints *points = &sweep->points;
  for (bool is_past = false; !is_past && points->count > 0; points->count--) {
    run.entry = *points->list++;
    is_past = (run.entry & TEGU_CELL_BITS) == cell && (run.entry & face) == face;
  }
  if (step == 0)
    return;
  for (TeguPointKey done = {0}; done.tag <= run.last.tag % 4; done.tag++)
    run.entry &= ~face_bit(&done);
  points->list = &run.entry;
  points->count = face != 0;
}

static void take_over(void) {
  if (writes(run.binding))
    tegu_fatal_at(run.binding->file, run.binding->line,
                  "this loop has changed what it tests, through a pointer, while a kernel was to "
                  "run its other cells. Set TEGU_HOST_CELLS above the number of cells");
  run.last = *run.visits[run.next - 1].record;
  run.takes_over = true;
  run.whole.is_gathered = false;
  tegu_mesh->before_host_run(&run.whole, run.whole.binding, true);
  run.steps_left = tegu_mesh->is_tree ? 2 : tegu_program.dimensions + 1;
}

static void end_run(TeguSweep *sweep) {
  *sweep = run.whole;
  if (writes(run.binding))
    run_final();
  free(run.visits);
  free(run.records);
  run.records = NULL;
}

bool tegu_sieve_next(TeguSweep *sweep) {
  tegu_go_to_record(NULL, NULL);
  if (!run.takes_over && run.next > 0 && !tegu_binding_holds(run.binding))
    take_over();
  if (!run.takes_over && run.next < run.count) {
    visit(sweep, run.visits[run.next++].record);
    return true;
  }
  if (!run.takes_over || run.steps_left == 0) {
    end_run(sweep);
    return false;
  }
  *sweep = run.whole;
  (tegu_mesh->is_tree ? take_rest_of_list : take_rest_of_box)(sweep, --run.steps_left);
  return true;
}

bool tegu_begin_sieve(TeguSweep *sweep, const TeguBinding *binding) {
  sweep->is_gathered = true;
  run.whole = *sweep;
  run.binding = binding;
  run.next = 0;
  run.takes_over = false;
  const bool are_few = find_points();
  sweep->has_copies = true;
  if (!are_few)
    return false;
  run.visits = tegu_order_visits(sweep->loop->kind, binding, run.records, run.count);
  visit_nothing(sweep);
  return true;
}
