source "$HERE/../common.bash"
check_workload cavity hip/multigrid 256 3
