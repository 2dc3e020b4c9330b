// The phases of a tiled kernel.
#ifndef TEGU_GPU_RENDER_PHASE_H
#define TEGU_GPU_RENDER_PHASE_H

#include "gpu/render/places.h"

// Both need their variables resident and published.
void tegu_add_loop(TeguTileWriter *writer, int item);
void tegu_add_fills(TeguTileWriter *writer, int item);

// Six bounds in the tile: those of the part's points, within `need` unless that is NULL.
void tegu_add_range(TeguTileWriter *writer, const TeguItem *item, int part, const TeguNeed *need);

#endif
