"""Checks what tree-outputs.c wrote in this folder. The argument is the dimension."""
import sys
from xml.etree import ElementTree

from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

dimension = int(sys.argv[1])
places = [[float(word) for word in line.split()] for line in open("places")]
reader = vtkXMLUnstructuredGridReader()
reader.SetFileName(next(ElementTree.parse("leaves.pvd").iter("DataSet")).get("file"))
reader.Update()
grid, bounds = reader.GetOutput(), [0] * 6
data = grid.GetCellData()


def expect(found, wanted):
    assert len(found) == len(wanted), (found, wanted)
    assert all(abs(a - b) < 1e-5 for a, b in zip(found, wanted)), (found, wanted)


def vector(values):
    return values[:1] if dimension == 1 else values[:dimension] + [0] * (3 - dimension)


assert grid.GetNumberOfCells() == len(places) and len({place[0] for place in places}) > 1
points = [grid.GetPoint(point) for point in range(grid.GetNumberOfPoints())]
assert len(set(points)) == len(points)
suffix = ".x" if dimension == 1 else ""
for cell, (level, x, y, z) in enumerate(places):
    assert grid.GetCell(cell).GetCellDimension() == dimension
    grid.GetCell(cell).GetBounds(bounds)
    for axis, centre in enumerate([x, y, z][:dimension]):
        expect(bounds[2 * axis : 2 * axis + 2], [centre - 2**-level, centre + 2**-level])
    expect(data.GetArray("tree level").GetTuple(cell), [level])
    expect(data.GetArray("a").GetTuple(cell), [x + 10 * y + 100 * z])
    expect(data.GetArray("u" + suffix).GetTuple(cell), vector([2 * x] * 3))
    expect(data.GetArray("flux" + suffix).GetTuple(cell), vector([x + y] * 3))
    expect(data.GetArray("corner").GetTuple(cell), [x - y])
    expect(data.GetArray(5).GetTuple(cell), [1])

if dimension == 2:
    outlines = open("cells").read().strip().split("\n\n")
    assert len(outlines) == len(places)
    for outline, (level, x, y, _) in zip(outlines, places):
        expect([float(word) for word in outline.split()[:2]], [x - 2**-level, y - 2**-level])
    pixels = open("a.ppm", "rb").read()[-3 * 16 * 16 :]
    for row in range(4, 12):
        for column in range(12):
            x, y = (column + 0.5) / 8 - 1, 1 - (row + 0.5) / 8
            grey = 0 if x < 0 else 255 * (x + 10 * y + 11) / 22
            assert abs(pixels[3 * (16 * row + column)] - grey) < 1.01, (row, column)
