// The same on a tree of two levels.
// grids: quadtree
// on: cpu double

#include "../profile.c"
