// The camera of view.h. Programs read its members by these names, and some change them.
#ifndef TEGU_GRID_VIEW_CAMERA_H
#define TEGU_GRID_VIEW_CAMERA_H

#include "grid/handles.h"
#include "grid/view/matrix.h"

typedef void (*MapFunc)(coord *);

// Lengths are in units of the domain's size.
typedef struct _bview {
  float tx, ty, tz, sx, sy, sz, quat[4], fov;
  float near, far; // with `tz`, only if far > near
  float bg[3];
  float res;                       // cells narrower than this many samples are merged
  float lc;                        // how far lines are lifted toward the eye, at a `fov` of 24
  unsigned width, height, samples; // a pixel has samples² samples, and the first two count samples
  int maxlevel;                    // finer cells are merged, unless it is negative
  int ni;                          // for programs' own use
  bool gfsview;                    // the axes are those of GfsView
  bool reversed;                   // within an odd number of mirrors
  bool active;                     // a picture has been begun, and not saved yet
  MapFunc map;
} bview;

bview *tegu_camera(void);

// The arguments of view(). Zero leaves a setting alone, except for the shifts and the stretches.
typedef struct {
  float shift[3], stretch[3], fov, nearest, farthest, resolution;
  const float *quat, *background;
  unsigned width, height, samples;
  float angles[3], drag[4];
  bool relative;
  const char *name;
  MapFunc map;
} TeguAim;

enum { TEGU_MOST_PIXELS = 16384 }; // along a side

void tegu_aim_camera(bview *camera, const TeguAim *aim);
// False, after a complaint, if there is no such camera.
bool tegu_use_named_camera(bview *camera, const char *name);

TeguTransform tegu_camera_projection(const bview *camera);
// From the program's coordinates to the eye's.
TeguTransform tegu_camera_placement(const bview *camera, double domain_size);

#endif
