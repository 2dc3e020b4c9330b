# A run has the same bits with an empty cache, a warm one, TEGU_FUSE=0 and an output added.
source "$HERE/same-bits.bash"
check_same_bits 64 -grid=hip/multigrid -DDOUBLE_PRECISION
