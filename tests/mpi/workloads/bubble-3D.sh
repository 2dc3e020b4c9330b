source "$HERE/../common.bash"
check_workload bubble hip/multigrid3D 32 3
