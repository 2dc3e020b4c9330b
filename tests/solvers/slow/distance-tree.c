// on: double
// grids: quadtree
// fallbacks: any
#include "../distance-tree.c"
