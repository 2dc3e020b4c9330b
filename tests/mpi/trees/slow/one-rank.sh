# On one rank, a build with MPI runs the very kernels of a build without it. On two, no field
# comes to the host.
source "$HERE/../common.bash"
export TEGU_CACHE=$PWD/cache TEGU_HOST_CC='cc -O1'
compile "$ROOT/bench/trees/fronts.c" plain -grid=hip/
compile_mpi "$ROOT/bench/trees/fronts.c" ranks -grid=hip/
./plain 7 4 >out 2>log
TEGU_STATS=without ./plain 7 4 >out 2>log
on_ranks 1 env TEGU_STATS=with ./ranks 7 4 >out 2>log
for count in loops launches bytes_to_host bytes_to_device peak_bytes; do
  expect_equal "$count $(statistic with $count)" "$count $(statistic without $count)"
done
expect_equal "$(statistic with compiled) $(statistic with messages)" "0 0"

on_ranks 2 env TEGU_STATS=short ./ranks 10 1 >out 2>log
on_ranks 2 env TEGU_STATS=long ./ranks 10 5 >out 2>log
each_step=$((($(statistic long bytes_to_host) - $(statistic short bytes_to_host)) / 4))
one_field=$(($(grep '^fronts' log | cut -d ' ' -f 2) * 8 / 2))
((each_step * 4 < one_field)) || fail "$each_step bytes a step came to the host; a field has $one_field"
echo "$each_step bytes a step, where a rank's leaves take $one_field in one field"
