source "$HERE/../common.bash"
check_workload tracer hip/multigrid3D 32 10
