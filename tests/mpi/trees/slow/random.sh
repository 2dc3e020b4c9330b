# timeout: 7200
source "$HERE/../common.bash"
check_seeds bitree "2 5" 1 12
check_seeds quadtree "2 5" 1 12
check_seeds octree 3 1 6
check_seeds hip/quadtree 3 1 5
