// on: double
// grids: multigrid multigrid3D
#define CELLS (dimension == 2 ? 128 : 64)
#define CASES (dimension == 2 ? 6 : 5)
#define ALLOWED (dimension == 2 ? 0.005 : 0.02)
#define STEP (dimension == 2 ? 0.03 : 0.2)
#include "../arrays.c"
