# Every kind of tiled kernel can leave its inside for later, with walls and with periodic sides.
source "$ROOT/tests/mpi/common.bash"
export TEGU_DEVICE=host
compile_mpi "$ROOT/tests/mpi/overlap.c" overlap -grid=hip/multigrid
check_overlap 2 1024
for shapes in gpu marching; do
  TEGU_SHAPES=$shapes check_overlap 6 512
  TEGU_SHAPES=$shapes check_overlap 2 512 periodic
done
compile_mpi "$ROOT/tests/mpi/overlap.c" overlap -grid=hip/multigrid3D
for shapes in gpu marching; do
  TEGU_SHAPES=$shapes check_overlap 4 128
done
