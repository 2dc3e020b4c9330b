source "$HERE/common.bash"
check_seeds quadtree 3 4 4
