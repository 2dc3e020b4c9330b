source "$HERE/../common.bash"
check_workload heat hip/multigrid3D 32 20
