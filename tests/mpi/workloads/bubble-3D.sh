# slow: it takes a minute and a half, and the other workloads cover its exchanges
source "$HERE/../common.bash"
check_workload bubble hip/multigrid3D 32 3
