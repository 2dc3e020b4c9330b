source "$HERE/common.bash"
check_tree fronts hip/quadtree "2 3 5" 6 -3
