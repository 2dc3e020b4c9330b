# An adaptive workload gives its reference, and a steady run leaves the mesh on the device.
fronts=$ROOT/bench/trees/fronts.c
compile "$fronts" threads -fopenmp
OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive ./threads >out 2>log
expect_match log "${fronts%.c}.ref" 1e-5 0

compile "$fronts" device -grid=hip/
export TEGU_CACHE=$PWD/cache
TEGU_STATS=short ./device 8 20 >out 2>log
expect_match log "${fronts%.c}.ref" 1e-5 0
TEGU_STATS=long ./device 8 60 >out 2>long.log
[[ $(cut -d ' ' -f 2 long.log | tail -n 1) != 8836 ]] || fail "the mesh must go on changing"

more() {
  echo $(($(statistic long "$1") - $(statistic short "$1")))
}
expect_equal "$(statistic long host_fallbacks)" 0
expect_equal "$(statistic long compiled)" 0
# Each of the 40 further steps waits once, for counts that take less than 1.5 KiB.
expect_equal "$(more copies_to_host)" 40
(($(more bytes_to_host) < 40 * 1536 && $(more bytes_to_device) < 10 * 1536)) ||
  fail "$(more bytes_to_host) more bytes came from the device, and $(more bytes_to_device) went there"
