source "$HERE/../common.bash"
check_workload spinodal hip/multigrid3D 32 10
