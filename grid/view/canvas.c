#include "grid/view/easel.h"

#include "grid/program.h"
#include "grid/view/complaints.h"
#include "grid/view/sketch.h"

#include <math.h>
#include <stdlib.h>

enum { STACK_DEPTH = 64 };

// Past the last place, pushes are only counted, so that their pops still pair up.
typedef struct {
  TeguTransform now, saved[STACK_DEPTH];
  int depth;
} Stack;

static Stack stacks[2];
static Stack *current = &stacks[TEGU_PROJECTION];
static double line_width = 1, point_radius = 4;

static TeguScene scene;
static TeguLayer *open_sketch; // not in the scene yet

// ---- The scene ----------------------------------------------------------------------------------

static void close_sketch(void) {
  if (open_sketch)
    tegu_scene_add(&scene, open_sketch);
  open_sketch = NULL;
}

static void empty_scene(void) {
  close_sketch();
  tegu_scene_empty(&scene);
}

void tegu_canvas_clear(void) {
  if (scene.samples == 0)
    atexit(empty_scene);
  empty_scene();
  bview *camera = tegu_camera();
  scene.samples = (int)fmin(fmax(camera->samples, 1), 4);
  scene.width = (int)fmax(camera->width / (double)scene.samples, 1);
  scene.height = (int)fmax(camera->height / (double)scene.samples, 1);
  tegu_view_hold_traps();
  scene.background = tegu_pack_colour(camera->bg);
  stacks[TEGU_PROJECTION].now = tegu_camera_projection(camera);
  stacks[TEGU_PLACEMENT].now = tegu_camera_placement(camera, *tegu_program.size);
  tegu_view_release_traps();
  camera->active = true, camera->ni = 0;
}

bview *tegu_canvas_next(void) {
  if (!tegu_camera()->active)
    tegu_canvas_clear();
  tegu_canvas_use(TEGU_PROJECTION);
  tegu_canvas_apply(tegu_translation(0, 0, -1e-4));
  tegu_forget_normal();
  return tegu_camera();
}

const TeguScene *tegu_easel_scene(void) {
  if (scene.samples == 0)
    tegu_canvas_clear();
  close_sketch();
  return &scene;
}

void tegu_easel_dress(TeguLayer *layer) {
  tegu_view_hold_traps();
  layer->to_clip = tegu_matrix_product(&stacks[TEGU_PROJECTION].now, &stacks[TEGU_PLACEMENT].now);
  tegu_view_release_traps();
  layer->line_width = line_width, layer->point_radius = point_radius;
}

void tegu_easel_sketch(const TeguVertex *vertices, int count) {
  if (!open_sketch) {
    tegu_easel_scene();
    TeguLayer look;
    tegu_easel_dress(&look);
    open_sketch = tegu_sketch_new(&look);
  }
  tegu_sketch_add(open_sketch, vertices, count);
}

typedef struct {
  TeguPen pen;
  TeguLayer *sketch;
} Mapper;

static void map_and_keep(TeguPen *pen, const TeguVertex *vertices, int count) {
  TeguVertex mapped[TEGU_MOST_VERTICES];
  for (int at = 0; at < count; at++) {
    coord place = {vertices[at].at[0], vertices[at].at[1], vertices[at].at[2]};
    tegu_camera()->map(&place);
    mapped[at] = vertices[at];
    mapped[at].at[0] = place.x, mapped[at].at[1] = place.y, mapped[at].at[2] = place.z;
  }
  tegu_sketch_add(((Mapper *)pen)->sketch, mapped, count);
}

void tegu_easel_add(TeguLayer *layer) {
  close_sketch();
  if (tegu_camera()->map) {
    Mapper mapper = {{map_and_keep}, tegu_sketch_new(layer)};
    for (size_t item = 0; item < layer->count; item++)
      layer->trace(layer, item, &mapper.pen);
    mapper.sketch->ramp = layer->ramp, layer->ramp = NULL;
    tegu_layer_free(layer);
    layer = mapper.sketch;
  }
  tegu_scene_add(&scene, layer);
}

// ---- Light and widths ---------------------------------------------------------------------------

void tegu_easel_light(double light[3]) {
  const double *toward_eye = stacks[TEGU_PLACEMENT].now.at[2];
  const double length = hypot(hypot(toward_eye[0], toward_eye[1]), toward_eye[2]);
  for (int axis = 0; axis < 3; axis++)
    light[axis] = length > 0 ? toward_eye[axis] / length : 0;
}

float tegu_facing(const double light[3], const double normal[3]) {
  const double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
  const double toward = light[0] * normal[0] + light[1] * normal[1] + light[2] * normal[2];
  return length > 0 ? (float)(toward / length) : 1;
}

// Nothing is thinner than a sample, or it would break up.
void tegu_canvas_line_width(double samples) {
  close_sketch();
  line_width = fmin(fmax(samples, 1), 1e4);
}

void tegu_canvas_point_radius(double samples) {
  close_sketch();
  point_radius = fmin(fmax(samples, M_SQRT1_2), 1e4);
}

// ---- Transformations ----------------------------------------------------------------------------

void tegu_canvas_use(TeguStack stack) {
  current = &stacks[stack];
}

const TeguTransform *tegu_canvas_matrix(TeguStack stack) {
  return &stacks[stack].now;
}

void tegu_canvas_load(TeguTransform matrix) {
  close_sketch();
  current->now = matrix;
}

void tegu_canvas_apply(TeguTransform matrix) {
  tegu_view_hold_traps();
  tegu_canvas_load(tegu_matrix_product(&current->now, &matrix));
  tegu_view_release_traps();
}

void tegu_canvas_push(void) {
  if (current->depth < STACK_DEPTH)
    current->saved[current->depth] = current->now;
  else
    tegu_view_complain("transformations are nested more than %d deep", STACK_DEPTH);
  current->depth++;
}

void tegu_canvas_pop(void) {
  if (current->depth == 0)
    tegu_view_complain("a later glPopMatrix() has no glPushMatrix()");
  else if (--current->depth < STACK_DEPTH)
    tegu_canvas_load(current->saved[current->depth]);
}

// ---- Blocks -------------------------------------------------------------------------------------

static struct {
  bool saves[2]; // the matrix of each stack
  bool was_reversed;
} blocks[STACK_DEPTH];
static int block_count;

static void begin_block(bool with_placement, bool with_projection) {
  const int place = block_count++ % STACK_DEPTH;
  blocks[place].saves[TEGU_PLACEMENT] = with_placement;
  blocks[place].saves[TEGU_PROJECTION] = with_projection;
  blocks[place].was_reversed = tegu_camera()->reversed;
  for (TeguStack stack = TEGU_PLACEMENT; stack <= TEGU_PROJECTION; stack++)
    if (blocks[place].saves[stack]) {
      tegu_canvas_use(stack);
      tegu_canvas_push();
    }
}

void tegu_canvas_end_block(void) {
  const int place = --block_count % STACK_DEPTH;
  tegu_camera()->reversed = blocks[place].was_reversed;
  for (TeguStack stack = TEGU_PLACEMENT; stack <= TEGU_PROJECTION; stack++)
    if (blocks[place].saves[stack]) {
      tegu_canvas_use(stack);
      tegu_canvas_pop();
    }
}

void tegu_canvas_translate(double x, double y, double z) {
  tegu_canvas_next();
  begin_block(true, false);
  tegu_canvas_apply(tegu_translation(x, y, z));
}

void tegu_canvas_mirror(coord normal, double distance) {
  bview *camera = tegu_canvas_next();
  begin_block(true, false);
  camera->reversed = !camera->reversed;
  tegu_view_call("mirror", NULL, 0);
  if (normal.x != 0 || normal.y != 0 || normal.z != 0)
    tegu_canvas_apply(tegu_mirror_image((double[]){normal.x, normal.y, normal.z}, distance));
  else
    tegu_view_complain("the normal of the plane is zero");
}

static void take_pen(const float colour[3], double pixels_wide) {
  tegu_canvas_colour(colour[0], colour[1], colour[2]);
  tegu_canvas_line_width(tegu_camera()->samples * (isgreater(pixels_wide, 0) ? pixels_wide : 1));
}

void tegu_canvas_lines(const float colour[3], double pixels_wide) {
  bview *camera = tegu_camera();
  begin_block(false, true);
  tegu_canvas_apply(tegu_translation(0, 0, camera->lc * camera->fov / 24));
  take_pen(colour, pixels_wide);
  camera->reversed = false;
}

void tegu_canvas_legend(const float colour[3], double pixels_wide) {
  tegu_canvas_next();
  begin_block(true, true);
  close_sketch();
  stacks[TEGU_PLACEMENT].now = stacks[TEGU_PROJECTION].now = tegu_scaling(1, 1, 1);
  take_pen(colour, pixels_wide);
}
