// From a scene to an image, tile by tile on all the host's cores.
#ifndef TEGU_GRID_VIEW_RENDER_H
#define TEGU_GRID_VIEW_RENDER_H

#include "grid/io/image.h"
#include "grid/view/scene.h"

TeguImage tegu_render_scene(const TeguScene *scene);
// Every rank paints its own scene, and each sample goes to the nearest. The image is on rank 0, and
// has no pixels elsewhere.
TeguImage tegu_render_together(const TeguScene *scene);

// Rank 0 gets the largest of all ranks' numbers, at each place.
void tegu_keep_largest_on_first_rank(int64_t *numbers, int count);

#endif
