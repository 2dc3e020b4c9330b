source "$HERE/../common.bash"
check_workload eddies hip/multigrid 256 3
