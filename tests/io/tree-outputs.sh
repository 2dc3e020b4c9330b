# Outputs of trees: right by the VTK library and by their places, the same on a device, and the same
# after a snapshot.
/usr/bin/python3 -c 'import vtkmodules' 2>/dev/null || skip "needs python3-vtk9"

# writes FOLDER GRID [ARGUMENT]
writes() {
  [[ -x ${2//\//-}.run ]] || compile "$HERE/programs/tree-outputs.c" "${2//\//-}.run" -grid="$2"
  mkdir "$1"
  (cd "$1" && "../${2//\//-}.run" "${@:3}")
}
dimension=1
for grid in bitree quadtree octree; do
  writes $grid $grid
  (cd $grid && /usr/bin/python3 "$HERE/programs/tree_check.py" $dimension)
  writes $grid-again $grid ../$grid/tree.dump
  diff -r $grid $grid-again
  dimension=$((dimension + 1))
done
writes device hip/quadtree ../quadtree/tree.dump
diff -r quadtree device
