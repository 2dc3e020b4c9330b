// The phases of a tiled kernel.
#ifndef TEGU_GPU_RENDER_PHASE_H
#define TEGU_GPU_RENDER_PHASE_H

#include "gpu/render/places.h"

// Both need their variables resident and published.
void tegu_add_loop(TeguTileWriter *writer, int item);
void tegu_add_fills(TeguTileWriter *writer, int item);

// The one part of the item that names the variable's cell, if it assigns it without reading; or -1.
int tegu_covering_part(const TeguItem *item, int variable);

// Six bounds in the tile: those of the part's points, within `need` unless that is NULL.
void tegu_add_range(TeguTileWriter *writer, const TeguItem *item, int part, const TeguNeed *need);

#endif
