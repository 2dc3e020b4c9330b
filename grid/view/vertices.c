// Points, lines and polygons that are given one vertex at a time.
#include "grid/view/easel.h"

#include "grid/view/complaints.h"

static struct {
  bool open;
  TeguPrimitive primitive;
  size_t count;
  TeguVertex first, latest[4]; // the newest comes last
} path;

static TeguVertex next = {.facing = 1};

void tegu_canvas_colour(float red, float green, float blue) {
  tegu_tint(&next, tegu_pack_colour((float[]){red, green, blue}));
}

void tegu_canvas_normal(double x, double y, double z) {
  double light[3];
  tegu_view_hold_traps();
  tegu_easel_light(light);
  next.facing = tegu_facing(light, (double[]){x, y, z});
  tegu_view_release_traps();
}

void tegu_forget_normal(void) {
  next.facing = 1;
}

void tegu_canvas_begin(TeguPrimitive primitive) {
  path.open = primitive <= TEGU_POLYGON, path.primitive = primitive, path.count = 0;
  if (!path.open)
    tegu_view_complain("a later glBegin() is given %d, which is no kind of shape", (int)primitive);
}

// The newest vertex ends a shape if it has at least `size`, and `step` more than the last had.
static void draw_completed_shape(void) {
  static const struct {
    size_t size, step;
  } shapes[] = {
      [TEGU_POINTS] = {1, 1},       [TEGU_LINES] = {2, 2},     [TEGU_LINE_LOOP] = {2, 1},
      [TEGU_LINE_STRIP] = {2, 1},   [TEGU_TRIANGLES] = {3, 3}, [TEGU_TRIANGLE_STRIP] = {3, 1},
      [TEGU_TRIANGLE_FAN] = {3, 1}, [TEGU_QUADS] = {4, 4},     [TEGU_QUAD_STRIP] = {3, 1},
      [TEGU_POLYGON] = {3, 1}};
  const size_t size = shapes[path.primitive].size;
  if (path.count < size || path.count % shapes[path.primitive].step != 0)
    return;
  if (path.primitive == TEGU_TRIANGLE_FAN || path.primitive == TEGU_POLYGON)
    path.latest[1] = path.first;
  tegu_easel_sketch(path.latest + 4 - size, (int)size);
}

void tegu_canvas_vertex(double x, double y, double z) {
  if (!path.open)
    return;
  next.at[0] = x, next.at[1] = y, next.at[2] = z;
  for (int at = 0; at < 3; at++)
    path.latest[at] = path.latest[at + 1];
  path.latest[3] = next;
  if (path.count++ == 0)
    path.first = next;
  draw_completed_shape();
}

void tegu_canvas_mapped_vertex(double x, double y, double z) {
  coord place = {x, y, z};
  if (tegu_camera()->map)
    tegu_camera()->map(&place);
  tegu_canvas_vertex(place.x, place.y, place.z);
}

void tegu_canvas_end(void) {
  if (path.open && path.primitive == TEGU_LINE_LOOP && path.count > 2)
    tegu_easel_sketch((TeguVertex[]){path.latest[3], path.first}, 2);
  path.open = false;
}
