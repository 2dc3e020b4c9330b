// What a picture shows. A scene is a list of layers, and a layer is a list of small items that are
// turned into points, lines and polygons only as they are painted. Once a layer is in a scene it
// never changes, so other threads can paint it while the program goes on.
#ifndef TEGU_GRID_VIEW_SCENE_H
#define TEGU_GRID_VIEW_SCENE_H

#include "grid/view/matrix.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TEGU_RAMP_COLOURS = 512 };

typedef struct {
  double at[3];
  float facing; // the cosine between the surface's normal and the line of sight; 1 is unshaded
  float
      tint[3]; // red, green and blue up to 255; with a ramp, the first is the place on it, up to 1
} TeguVertex;

// Takes one vertex for a disc, two for a line, and more for a flat convex polygon.
typedef struct TeguPen {
  void (*draw)(struct TeguPen *pen, const TeguVertex *vertices, int count);
} TeguPen;

enum { TEGU_MOST_VERTICES = 12 }; // in one call of a pen

typedef struct {
  double centre[3], reach[3];
} TeguBounds;

typedef struct TeguLayer {
  TeguTransform to_clip;
  double line_width, point_radius; // in samples
  uint32_t *ramp;                  // owned; TEGU_RAMP_COLOURS of 0xRRGGBB, or NULL
  size_t count, bytes;
  TeguBounds (*bounds)(const struct TeguLayer *layer, size_t item); // a box around the item
  void (*trace)(const struct TeguLayer *layer, size_t item, TeguPen *pen);
  void (*empty)(struct TeguLayer *layer); // frees what its kind of layer owns
  _Atomic int users;
} TeguLayer;

typedef struct {
  int width, height, samples; // pixels, and samples along the side of one
  uint32_t background;
  TeguLayer **layers;
  size_t count;
} TeguScene;

// Takes a layer on the heap, which is freed with the last scene that holds it.
void tegu_scene_add(TeguScene *scene, TeguLayer *layer);
void tegu_layer_free(TeguLayer *layer);
TeguScene tegu_scene_share(const TeguScene *scene);
void tegu_scene_empty(TeguScene *scene);
size_t tegu_scene_bytes(const TeguScene *scene);

// From channels between 0 and 1.
uint32_t tegu_pack_colour(const float rgb[3]);

static inline void tegu_tint(TeguVertex *vertex, uint32_t colour) {
  for (int channel = 0; channel < 3; channel++)
    vertex->tint[channel] = (float)(colour >> (16 - 8 * channel) & 255);
}

#endif
