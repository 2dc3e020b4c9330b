# As ../tree-ranks.sh, in other dimensions and on a device.
HERE=$ROOT/tests/io
for GRID in bitree octree hip/quadtree; do
  mkdir "${GRID//\//-}"
  (cd "${GRID//\//-}" && source "$HERE/tree-ranks.sh")
done
