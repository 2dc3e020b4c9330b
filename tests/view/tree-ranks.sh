# Under MPI, the pictures, facets and outlines of a tree are those of one rank.
needs mpi
compile_mpi "$HERE/programs/tree-ranks.c" program -grid="${GRID:-quadtree}"
mkdir 1 3
for ranks in 1 3; do
  (cd $ranks && on_ranks $ranks ../program)
done
cat 3/facets-{0,1,2} | cmp - 1/facets-0
cat 3/outlines-{0,1,2} | cmp - 1/outlines-0
for picture in 1/*.ppm; do
  (($(tail -c 36000 "$picture" | od -An -v -tx1 -w3 | sort -u | wc -l) > 1)) || fail "$picture is blank"
  # Of two samples at exactly one depth, ranks may keep the other.
  differing=$( (cmp -l "$picture" "3/${picture#1/}" || true) | wc -l)
  ((differing < 30)) || fail "$differing bytes of $picture differ"
done
