# Under MPI, a tree's snapshots, pictures and tables are those of one rank, byte for byte, and a
# snapshot of 4 ranks restores on 1 and on 3.
needs mpi
compile_mpi "$HERE/programs/tree-ranks.c" program -grid="${GRID:-quadtree}"

# run_in FOLDER RANKS [SNAPSHOT]
run_in() {
  mkdir "$1"
  (cd "$1" && on_ranks "$2" ../program "${@:3}" >out && grep -v '^# .* steps' out >table && rm out)
}
run_in one 1
run_in four 4
diff -r -x 'leaves*' one four
run_in to-one 1 ../four/tree.dump
run_in to-three 3 ../four/tree.dump
diff -r -x 'leaves*' -x tree.dump one to-one
diff -r -x 'leaves*' -x tree.dump one to-three

# A rank checks only its share of the cells.
cp one/tree.dump damaged.dump
cells=$(grep -aob TeguRun1 damaged.dump | cut -d : -f 1)
dd if=/dev/zero of=damaged.dump bs=1 seek=$((cells / 2)) count=100 conv=notrunc status=none
expect_failure "the file is damaged" on_ranks 3 ./program damaged.dump

/usr/bin/python3 -c 'import vtkmodules' 2>/dev/null || skip "needs python3-vtk9"
/usr/bin/python3 "$HERE/programs/same_leaves.py" {one,four,to-three}/leaves.pvd
