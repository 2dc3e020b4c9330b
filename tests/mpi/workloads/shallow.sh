source "$HERE/../common.bash"
check_workload shallow hip/multigrid 256 10
