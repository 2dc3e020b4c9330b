# As restart-exact.sh, on a tree that adapts and has a mask.
GRID=quadtree
source "$HERE/restart-exact.sh"
