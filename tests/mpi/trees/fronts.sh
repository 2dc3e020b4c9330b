source "$HERE/common.bash"
check_tree fronts hip/quadtree "2 5" 6 -4
