# As ../tree-ranks.sh, in three dimensions and on a device.
HERE=$ROOT/tests/view
for GRID in octree hip/quadtree; do
  mkdir "${GRID//\//-}"
  (cd "${GRID//\//-}" && source "$HERE/tree-ranks.sh")
done
