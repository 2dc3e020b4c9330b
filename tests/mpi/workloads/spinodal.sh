source "$HERE/../common.bash"
check_workload spinodal hip/multigrid 256 10
