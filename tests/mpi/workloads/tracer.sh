source "$HERE/../common.bash"
check_workload tracer hip/multigrid 256 10
