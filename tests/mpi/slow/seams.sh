# Values cross the seams of device grids as if there were none, in every dimension.
source "$ROOT/tests/mpi/common.bash"
check_seams hip/multigrid 512 "2 6 9" "4 6"
check_seams hip/multigrid1D 8192 3 4
check_seams hip/multigrid3D 64 "3 8" 6
check_seams hip/cartesian 45 6 4
