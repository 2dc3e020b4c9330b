# A flow of two phases on a tree with a mask, dumped on 4 ranks, goes on alike on 1 and on 3.
source "$ROOT/tests/mpi/common.bash"
sed 's/%a/%.15g/g' "$ROOT/tests/io/programs/exact.c" >flow.c
compile_mpi flow.c flow -grid=quadtree
on_ranks 4 ./flow 2>unbroken >out
cp before restart
for ranks in 1 3; do
  on_ranks $ranks ./flow 2>&1 >out | grep -v '^tegu:' >resumed
  expect_equal "$(cut -d ' ' -f 1 resumed | xargs)" "4 5 6 7 8"
  tail -n 5 unbroken >expected
  expect_match resumed expected 1e-12 1e-14
done
