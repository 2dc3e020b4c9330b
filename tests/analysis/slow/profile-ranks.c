// The same on several ranks.
// grids: multigrid quadtree
// on: cpu single
// ranks: 2

#include "../profile.c"
