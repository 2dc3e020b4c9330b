# Under MPI, pictures, tables and snapshots are those of one rank, and VTK reads the pieces.
needs mpi python3
/usr/bin/python3 -c 'import vtkmodules' 2>/dev/null || skip "needs python3-vtk9"
programs=$HERE/programs
compile "$programs/pictures.c" picture
compile_mpi "$programs/pictures.c" pictures -grid=hip/multigrid -DDOUBLE_PRECISION
./picture 1 one.ppm
on_ranks 3 ./pictures 1 three.ppm
cmp one.ppm three.ppm

compile "$programs/snapshots.c" snapshot -grid=multigrid
compile_mpi "$programs/snapshots.c" snapshots -grid=hip/multigrid
./snapshot write good.dump 128
on_ranks 4 ./snapshots write four.dump 128
cmp good.dump four.dump
on_ranks 3 ./snapshots read four.dump 2>log
expect_text log "N 128 L0 2 t 1.25 i 7 fields 3 error 0.0000 inner 0.0000 others 0"
python3 "$programs/snapshots.py"
on_ranks 3 ./snapshots read tree.dump 2>log
expect_text log "inner 0.0000 others 0"
expect_failure "cannot use flags.dump" on_ranks 3 ./snapshots read flags.dump
expect_failure "dump: cannot write /dev/full" on_ranks 2 ./snapshots write /dev/full 32

compile_mpi "$programs/series.c" series -grid=multigrid3D
on_ranks 3 ./series 1
/usr/bin/python3 "$programs/vtk_check.py" .:3:2
