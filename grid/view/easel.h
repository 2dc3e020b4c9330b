// What the files of this folder need from the canvas, and programs do not.
#ifndef TEGU_GRID_VIEW_EASEL_H
#define TEGU_GRID_VIEW_EASEL_H

#include "grid/view/canvas.h"
#include "grid/view/scene.h"

// Gives a layer the present transformation and widths.
void tegu_easel_dress(TeguLayer *layer);
// Takes the layer. The camera's `map` is applied at once, since it is the user's code.
void tegu_easel_add(TeguLayer *layer);
void tegu_easel_sketch(const TeguVertex *vertices, int count);
const TeguScene *tegu_easel_scene(void);

// The unit vector toward the eye, in the present coordinates.
void tegu_easel_light(double light[3]);
float tegu_facing(const double light[3], const double normal[3]);
// Until the next normal is given, polygons are not shaded.
void tegu_forget_normal(void);

#endif
