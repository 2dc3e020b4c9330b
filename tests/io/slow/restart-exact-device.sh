# The same on a device, in single precision.
HERE=$ROOT/tests/io GRID=hip/multigrid
source "$HERE/restart-exact.sh"
