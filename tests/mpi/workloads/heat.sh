source "$HERE/../common.bash"
check_workload heat hip/multigrid 256 20
