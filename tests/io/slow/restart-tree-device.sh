# As restart-tree.sh, on a device.
HERE=$ROOT/tests/io GRID=hip/quadtree
source "$HERE/restart-exact.sh"
