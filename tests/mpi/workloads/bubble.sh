source "$HERE/../common.bash"
check_workload bubble hip/multigrid 256 3
