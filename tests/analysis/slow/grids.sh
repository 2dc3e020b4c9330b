# Printing loops, sums and probes on each kind of grid, against runs that move whole fields.
source "$HERE/../common.bash"
for flags in multigrid 'multigrid3D -DDOUBLE_PRECISION' quadtree 'octree -DSINGLE_PRECISION'; do
  for program in sieved binned probed; do
    # shellcheck disable=SC2086
    compile "$HERE/../programs/$program.c" program -grid=hip/$flags
    same_as_whole ./program
  done
done
compile "$HERE/../programs/binned.c" program -grid=hip/quadtree
same_as_whole ./program 256 32
moves_less_than $((256 * 256))
