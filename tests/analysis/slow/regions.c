// tag() in each dimension, on trees too.
// grids: multigrid1D multigrid3D cartesian bitree quadtree octree
// on: cpu double single
#include "../regions.c"
