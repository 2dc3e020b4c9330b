source "$HERE/../common.bash"
check_tree surge hip/quadtree "2 3 5" 7 2
