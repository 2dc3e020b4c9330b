source "$HERE/../common.bash"
check_workload interface hip/multigrid3D 32 10
