# kernels/same-bits in single precision, in 3D, with marching kernels and on a tree.
source "$ROOT/tests/kernels/same-bits.bash"
TEGU_SHAPES=marching check_same_bits 256 -grid=hip/multigrid
check_same_bits 32 -grid=hip/multigrid3D
check_same_bits 16 -grid=hip/quadtree
