source "$HERE/../common.bash"
check_workload interface hip/multigrid 256 10
