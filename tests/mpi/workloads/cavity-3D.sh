source "$HERE/../common.bash"
check_workload cavity hip/multigrid3D 32 3
