// on: double
// grids: quadtree
#include "../tree-interfaces.c"
