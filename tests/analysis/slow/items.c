// The same on the host, and on several ranks.
// grids: multigrid quadtree
// on: cpu double
// ranks: 3

#include "../items.c"
