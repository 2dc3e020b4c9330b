// on: double
// grids: quadtree
#include "../tree-elliptic.c"
