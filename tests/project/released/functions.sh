# Programs written for Tegu 0.1.0 still compile, and its snapshot still opens, whole.
# Nothing may be taken out of the files in this folder.
for name in core flow water; do
  compile "$HERE/$name.c" $name -grid=multigrid
done

compile "$HERE/uniform.c" uniform -uniform=4 -no-view
./uniform 2>log
expect_text log '256 cells, 0 changed'
[[ ! -e never.png ]] || fail "-no-view drew a picture"

cp "$HERE/box.dump" .
for grid in '' -grid=hip/multigrid; do
  compile "$HERE/snapshot.c" snapshot $grid
  ./snapshot 2>log
  expect_text log '32 cells, 0 wrong, t 1.5, box -1 0.25 3'
done
