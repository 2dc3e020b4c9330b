#include "grid/view/sketch.h"

#include "base/report.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
  TeguVertex vertices[3];
  int count;
} Mark;

typedef struct {
  TeguLayer layer;
  Mark *marks;
  size_t room;
} Sketch;

static TeguBounds bounds(const TeguLayer *layer, size_t item) {
  const Mark *mark = &((const Sketch *)layer)->marks[item];
  TeguBounds box;
  for (int axis = 0; axis < 3; axis++) {
    double low = mark->vertices[0].at[axis], high = low;
    for (int at = 1; at < mark->count; at++)
      low = fmin(low, mark->vertices[at].at[axis]), high = fmax(high, mark->vertices[at].at[axis]);
    box.centre[axis] = (low + high) / 2, box.reach[axis] = (high - low) / 2;
  }
  return box;
}

static void trace(const TeguLayer *layer, size_t item, TeguPen *pen) {
  const Mark *mark = &((const Sketch *)layer)->marks[item];
  pen->draw(pen, mark->vertices, mark->count);
}

static void empty(TeguLayer *layer) {
  free(((Sketch *)layer)->marks);
}

TeguLayer *tegu_sketch_new(const TeguLayer *look) {
  Sketch *sketch = tegu_allocate(1, sizeof *sketch);
  sketch->layer.to_clip = look->to_clip;
  sketch->layer.line_width = look->line_width, sketch->layer.point_radius = look->point_radius;
  sketch->layer.bounds = bounds, sketch->layer.trace = trace, sketch->layer.empty = empty;
  return &sketch->layer;
}

static Mark *new_mark(Sketch *sketch) {
  if (sketch->layer.count == sketch->room) {
    sketch->room = 2 * sketch->room + 4;
    sketch->marks = tegu_reallocate(sketch->marks, sketch->room, sizeof(Mark));
    sketch->layer.bytes = sketch->room * sizeof(Mark);
  }
  return &sketch->marks[sketch->layer.count++];
}

void tegu_sketch_add(TeguLayer *layer, const TeguVertex *vertices, int count) {
  if (count < 3)
    *new_mark((Sketch *)layer) = (Mark){{vertices[0], vertices[count - 1]}, count};
  for (int at = 2; at < count; at++)
    *new_mark((Sketch *)layer) = (Mark){{vertices[0], vertices[at - 1], vertices[at]}, 3};
}
