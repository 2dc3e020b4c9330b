// Users tune these numbers by eye, so each means exactly what it does in Basilisk.
#include "grid/view/camera.h"

#include "grid/program.h"
#include "grid/view/complaints.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 4 };

bview *tegu_camera(void) {
  static bview camera = {.sx = 1,
                         .sy = 1,
                         .sz = 1,
                         .quat = {0, 0, 0, 1},
                         .fov = 24,
                         .bg = {1, 1, 1},
                         .res = 1,
                         .lc = 0.004F,
                         .width = 600 * MOST_SAMPLES,
                         .height = 600 * MOST_SAMPLES,
                         .samples = MOST_SAMPLES,
                         .maxlevel = -1};
  static bool used;
  if (!used && tegu_program.dimensions == 3)
    memcpy(camera.bg, (float[]){0.3F, 0.4F, 0.6F}, sizeof camera.bg);
  used = true;
  return &camera;
}

// ---- Orientation --------------------------------------------------------------------------------

// It turns the camera, so the scene turns the other way.
static TeguQuaternion orientation(const bview *camera) {
  return (TeguQuaternion){camera->quat[0], camera->quat[1], camera->quat[2], camera->quat[3]};
}

static void orient(bview *camera, TeguQuaternion q) {
  memcpy(camera->quat, (float[]){q.x, q.y, q.z, q.w}, sizeof camera->quat);
}

// Theta goes round y, then phi climbs, then psi rolls.
static TeguQuaternion from_angles(double theta, double phi, double psi) {
  const TeguQuaternion sight =
      tegu_quaternion_product(tegu_turn(0, 1, 0, theta), tegu_turn(1, 0, 0, -phi));
  return tegu_quaternion_product(sight, tegu_turn(0, 0, 1, psi));
}

static void turn_by_angles(bview *camera, const float angles[3], bool relative) {
  camera->gfsview = false;
  if (!relative) {
    orient(camera, from_angles(angles[0], angles[1], angles[2]));
    return;
  }
  const TeguQuaternion rolled =
      tegu_quaternion_product(orientation(camera), tegu_turn(0, 0, 1, angles[2]));
  orient(camera, tegu_quaternion_product(rolled, from_angles(angles[0], angles[1], 0)));
}

// Bell's virtual trackball: a sphere near the middle of the screen, and a hyperbola around it.
static const double BALL_RADIUS = 0.8;

static double ball_height(double x, double y) {
  const double squared = x * x + y * y, half = BALL_RADIUS * BALL_RADIUS / 2;
  return squared < half ? sqrt(2 * half - squared) : half / sqrt(squared);
}

static void turn_by_drag(bview *camera, const float drag[4]) {
  const coord from = {drag[0], drag[1], ball_height(drag[0], drag[1])};
  const coord to = {drag[2], drag[3], ball_height(drag[2], drag[3])};
  const double chord = hypot(hypot(to.x - from.x, to.y - from.y), to.z - from.z);
  const TeguQuaternion turn =
      tegu_turn(to.y * from.z - to.z * from.y, to.z * from.x - to.x * from.z,
                to.x * from.y - to.y * from.x, 2 * asin(fmin(chord / (2 * BALL_RADIUS), 1)));
  orient(camera, tegu_quaternion_product(orientation(camera), turn));
}

// ---- Cameras by name ----------------------------------------------------------------------------

// GfsView saves its settings as words of the form `key = number`.
static bool read_gfsview(bview *camera, const char *path) {
  static const char *const keys[] = {"q0", "q1", "q2", "q3", "fov"};
  FILE *file = fopen(path, "re");
  if (!file)
    return tegu_view_complain("cannot read the camera %s: %s", path, strerror(errno));
  float numbers[5];
  unsigned found = 0;
  for (char word[64]; fscanf(file, "%63s", word) == 1;)
    for (int key = 0; key < 5; key++)
      if (!(found >> key & 1) && strcmp(word, keys[key]) == 0 &&
          fscanf(file, " = %f", &numbers[key]) == 1)
        found |= 1U << key;
  fclose(file);
  if (found != 31)
    return tegu_view_complain("%s is no camera of GfsView: it lacks q0, q1, q2, q3 or fov", path);
  memcpy(camera->quat, numbers, sizeof camera->quat);
  camera->fov = numbers[4], camera->gfsview = true;
  return true;
}

bool tegu_use_named_camera(bview *camera, const char *name) {
  static const struct {
    const char *name;
    double theta, phi; // in half turns
  } known[] = {{"front", 0, 0}, {"back", 1, 0},      {"left", -0.5, 0},  {"right", 0.5, 0},
               {"top", 0, 0.5}, {"bottom", 0, -0.5}, {"iso", 0.25, 0.25}};
  for (size_t at = 0; at < sizeof known / sizeof *known; at++)
    if (strcmp(name, known[at].name) == 0) {
      orient(camera, from_angles(M_PI * known[at].theta, M_PI * known[at].phi, 0));
      camera->gfsview = false;
      return true;
    }
  const char *extension = strrchr(name, '.');
  if (extension && strcmp(extension, ".gfv") == 0)
    return read_gfsview(camera, name);
  return tegu_view_complain(
      "there is no camera \"%s\"; use front, back, left, right, top, bottom, iso "
      "or a .gfv file",
      name);
}

// ---- view() -------------------------------------------------------------------------------------

static bool is_given(const float *numbers, int count) {
  for (int at = 0; numbers && at < count; at++)
    if (numbers[at] != 0)
      return true;
  return false;
}

static void frame(bview *camera, const TeguAim *aim) {
  if (aim->fov != 0) {
    const double wanted =
        aim->relative ? camera->fov + aim->fov * (3 * camera->fov + 0.1) : aim->fov;
    camera->fov = fmin(fmax(wanted, 0.01), 100);
  }
  const double stride = (3 * camera->fov + 0.01) / 50;
  camera->tx = aim->relative ? camera->tx + stride * aim->shift[0] : aim->shift[0];
  camera->ty = aim->relative ? camera->ty + stride * aim->shift[1] : aim->shift[1];
  camera->sx = aim->stretch[0], camera->sy = aim->stretch[1], camera->sz = aim->stretch[2];
  if (aim->farthest > aim->nearest)
    camera->tz = aim->shift[2], camera->near = aim->nearest, camera->far = aim->farthest;
}

static void resize(bview *camera, const TeguAim *aim) {
  const unsigned width = aim->width ? aim->width : camera->width / camera->samples;
  const unsigned height = aim->height ? aim->height : camera->height / camera->samples;
  if (width > TEGU_MOST_PIXELS || height > TEGU_MOST_PIXELS) {
    tegu_view_complain("a picture has 1 to %d pixels along a side, not %d by %d", TEGU_MOST_PIXELS,
                       (int)width, (int)height);
    return;
  }
  if (aim->samples)
    camera->samples = aim->samples < MOST_SAMPLES ? aim->samples : MOST_SAMPLES;
  camera->width = width * camera->samples, camera->height = height * camera->samples;
}

void tegu_aim_camera(bview *camera, const TeguAim *aim) {
  frame(camera, aim);
  resize(camera, aim);
  if (is_given(aim->quat, 4))
    memmove(camera->quat, aim->quat, sizeof camera->quat);
  if (aim->name)
    tegu_use_named_camera(camera, aim->name);
  else if (is_given(aim->angles, 3))
    turn_by_angles(camera, aim->angles, aim->relative);
  if (is_given(aim->drag, 4))
    turn_by_drag(camera, aim->drag);
  if (is_given(aim->background, 3))
    memmove(camera->bg, aim->background, sizeof camera->bg);
  if (aim->map)
    camera->map = aim->map;
  if (aim->resolution != 0)
    camera->res = aim->resolution;
}

// ---- Matrices -----------------------------------------------------------------------------------

// Unless it is told otherwise, the eye stands 3 from the origin and sees 2 on either side of it.
static bool has_own_range(const bview *camera) {
  return camera->far > camera->near;
}

TeguTransform tegu_camera_projection(const bview *camera) {
  const bool own = has_own_range(camera);
  return tegu_perspective(camera->fov, (double)camera->width / camera->height,
                          own ? camera->near : 1, own ? camera->far : 5);
}

TeguTransform tegu_camera_placement(const bview *camera, double domain_size) {
  static const TeguTransform gfsview_axes = {
      {{0, 0, 1, 0}, {0, -1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 0, 1}}};
  TeguQuaternion inverse = orientation(camera);
  inverse.w = -inverse.w;
  const TeguTransform turned = tegu_rotation(inverse);
  const TeguTransform shifted =
      tegu_translation(camera->tx, camera->ty, has_own_range(camera) ? camera->tz : -3);
  TeguTransform placed =
      tegu_scaling(camera->sx / domain_size, camera->sy / domain_size, camera->sz / domain_size);
  if (camera->gfsview)
    placed = tegu_matrix_product(&gfsview_axes, &placed);
  placed = tegu_matrix_product(&turned, &placed);
  return tegu_matrix_product(&shifted, &placed);
}
