source "$HERE/../common.bash"
check_tree fronts hip/quadtree "2 3 5" 8 10
check_tree fronts hip/octree "2 3 5" 5 2
