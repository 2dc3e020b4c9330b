#if TREE || QUADTREE
#error a header must take its branch for uniform grids
#endif
