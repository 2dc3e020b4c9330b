# Ranks restore odd trees as one rank does: with several roots, very deep, across a periodic side,
# and with fewer leaves than there are ranks.
needs mpi python3
programs=$ROOT/tests/io/programs
compile "$programs/snapshots.c" uniform -grid=multigrid
./uniform write tiny.dump 2
./uniform write good.dump 4
python3 "$programs/snapshots.py"
compile_mpi "$programs/tree-snapshots.c" tree -grid=quadtree
for arguments in uneven.dump level-24.dump four.dump tiny.dump "level-24.dump periodic"; do
  # shellcheck disable=SC2086 # a file and a word
  on_ranks 1 ./tree $arguments >expected
  mv copy expected.dump
  for ranks in 2 7; do
    # shellcheck disable=SC2086
    expect_equal "$(on_ranks $ranks ./tree $arguments | sort -u)" "$(cat expected)"
    cmp copy expected.dump
  done
done
expect_failure "is too large for a tree" on_ranks 3 ./tree deep.dump
