# The VTK library finds the right values in 2D and 3D images, in a series that spans a restart.
/usr/bin/python3 -c 'import vtkmodules' 2>/dev/null || skip "needs python3-vtk9"
mkdir plane solid
compile "$HERE/programs/series.c" plane/series -grid=hip/multigrid
compile "$HERE/programs/series.c" solid/series -grid=multigrid3D
(cd plane && ./series 1 && ./series 3)
(cd solid && ./series 1)
/usr/bin/python3 "$HERE/programs/vtk_check.py" plane:2:4 solid:3:2
