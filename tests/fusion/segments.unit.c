// Marching blocks share a level's rows evenly: none is left with a stump after the full segments.
#include "gpu/plan/cost.h"
#include "tests/check.h"

int main(void) {
  enum { STRIDE = 4, MANY_ACROSS = 2000 };
  for (int dimension = 2; dimension <= 3; dimension++)
    for (int rows = 100; rows <= 600; rows++) {
      TeguTile tile = {.dimension = dimension,
                       .shape = {.rows = STRIDE, .marches = true},
                       .march.warm_up = 2,
                       .resident_blocks = 2};
      int length = tegu_segment_rows(&tile, rows, MANY_ACROSS);
      int segments = (rows + length - 1) / length;
      CHECK((length + tile.march.warm_up) % STRIDE == 0);
      CHECK(segments * length - rows < segments * STRIDE);
    }
  return 0;
}
