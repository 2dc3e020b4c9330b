#include "grid/view/scene.h"

#include "base/report.h"

#include <math.h>
#include <stdlib.h>

void tegu_scene_add(TeguScene *scene, TeguLayer *layer) {
  if ((scene->count & (scene->count - 1)) == 0) // the list is full at each power of two
    scene->layers = tegu_reallocate(scene->layers, 2 * scene->count + 1, sizeof *scene->layers);
  scene->layers[scene->count++] = layer;
  layer->users++;
}

void tegu_layer_free(TeguLayer *layer) {
  layer->empty(layer);
  free(layer->ramp);
  free(layer);
}

TeguScene tegu_scene_share(const TeguScene *scene) {
  TeguScene copy = *scene;
  copy.layers = NULL, copy.count = 0;
  for (size_t at = 0; at < scene->count; at++)
    tegu_scene_add(&copy, scene->layers[at]);
  return copy;
}

void tegu_scene_empty(TeguScene *scene) {
  for (size_t at = 0; at < scene->count; at++)
    if (--scene->layers[at]->users == 0)
      tegu_layer_free(scene->layers[at]);
  free(scene->layers);
  scene->layers = NULL, scene->count = 0;
}

size_t tegu_scene_bytes(const TeguScene *scene) {
  size_t bytes = 0;
  for (size_t at = 0; at < scene->count; at++)
    bytes += sizeof(TeguLayer) + scene->layers[at]->bytes;
  return bytes;
}

// Rounded down as the colour maps are, but so that n/255 gives n.
uint32_t tegu_pack_colour(const float rgb[3]) {
  uint32_t colour = 0;
  for (int channel = 0; channel < 3; channel++)
    colour = colour << 8 | (uint32_t)(255.001 * fmin(fmax(rgb[channel], 0), 1));
  return colour;
}
