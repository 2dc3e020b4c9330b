# Each workload gives the one-rank answer. slow/workloads.sh has every combination.
# timeout: 300
source "$HERE/common.bash"
check_workload heat hip/multigrid "128 12" 2 6
check_workload spinodal hip/multigrid3D "16 2" "" 3
check_workload tracer hip/multigrid "32 2" 3 ""
check_workload shallow hip/multigrid "32 2" "" 2
check_workload interface hip/multigrid "32 2" "" 4
check_workload eddies hip/multigrid "32 1" 2 ""
check_workload cavity hip/multigrid "32 1" 2 ""
check_workload bubble multigrid "32 1" 4 6
