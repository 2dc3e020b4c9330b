# VTK reads the particles of one rank and of several, and a picture shows them alike on both.
needs mpi
/usr/bin/python3 -c 'import vtkmodules' 2>/dev/null || skip "needs VTK for Python"
compile_mpi "$HERE/../swirl.c" swirl -grid=hip/multigrid -DPICTURE=1
for ranks in 1 3; do
  mkdir $ranks
  (cd $ranks && on_ranks $ranks ../swirl >out 2>log)
done
expect_text 1/tracers.pvd tracers-0000.vtp
expect_text 3/tracers.pvd tracers-0000.pvtp
/usr/bin/python3 - <<'END'
from vtkmodules.vtkIOXML import vtkXMLPolyDataReader, vtkXMLPPolyDataReader

def read(reader, path):
    reader.SetFileName(path)
    reader.Update()
    data = reader.GetOutput()
    assert data.GetNumberOfVerts() == 500
    arrays = [data.GetPointData().GetArray(name) for name in ("id", "velocity", "tau", "value")]
    return sorted([a.GetTuple(n) for a in arrays] + [data.GetPoint(n)] for n in range(500))

one = read(vtkXMLPolyDataReader(), "1/tracers-0000.vtp")
assert one == read(vtkXMLPPolyDataReader(), "3/tracers-0000.pvtp")
assert [row[0][0] for row in one] == list(range(500))
printed = [line.split() for line in open("1/log") if line.startswith("tracers")][0]
for column, total in ((4, printed[4]), (1, printed[5])):
    assert sum(int(c * 2**44) for row in one for c in row[column]) == int(total)

def red(path):
    pixels = open(path, "rb").read()[-3 * 200 * 200:]
    return sum(pixels[n:n + 3] == b"\xff\0\0" for n in range(0, len(pixels), 3))

# Each disc covers 4 to 13 whole pixels, unless another hides it.
for path in "1/particles.ppm", "3/particles.ppm":
    assert 1000 < red(path) < 500 * 13, red(path)
END
