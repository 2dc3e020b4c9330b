# Under MPI the ranks' pictures combine by depth into that of one rank.
needs mpi
compile "$HERE/programs/drop.c" alone -grid=multigrid3D
compile_mpi "$HERE/programs/drop.c" together -grid=multigrid3D
./alone one.ppm >/dev/null
on_ranks 3 ./together three.ppm >three.png
expect_equal "$(wc -c <three.ppm)" "$(wc -c <one.ppm)"
# Of two samples at exactly one depth, ranks may keep the other.
differing=$( (cmp -l one.ppm three.ppm || true) | wc -l)
((differing < 30)) || fail "$differing bytes differ"
expect_equal "$(head -c 4 three.png | tail -c 3)" PNG
