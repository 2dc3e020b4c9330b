source "$HERE/../common.bash"
TEGU_CACHE=$PWD/cache
check_workload heat hip/multigrid 256 20
# A rank between two others runs the kernels of those at the sides.
expect_equal "$(for file in stats-3*; do statistic "$file" compiled; done | xargs)" "0 0 0"
