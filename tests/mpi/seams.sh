# Values cross seams as if there were none. slow/seams.sh has more grids.
source "$HERE/common.bash"
check_seams multigrid 256 "2 3" 6
check_seams multigrid1D 32 "" 3
check_seams multigrid3D 16 8 ""
check_seams cartesian 13 3 4
check_seams hip/multigrid 128 3 ""
