"""Reads with VTK what series.c wrote. Arguments are FOLDER:DIMENSION:FRAMES."""
import sys
from xml.etree import ElementTree

from vtkmodules.vtkIOLegacy import vtkStructuredGridReader
from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader

NAME = 'f <&">'


def read(reader, path):
    reader.SetFileName(path)
    reader.Update()
    return reader.GetOutput()


def expect(array, at, values):
    found = array.GetTuple(at)
    assert len(found) == len(values), (array.GetName(), found)
    assert all(abs(a - b) < 1e-3 for a, b in zip(found, values)), (array.GetName(), at, found, values)


def check_image(image, dimension, t):
    assert image.GetNumberOfCells() == 16**dimension
    data, bounds = image.GetCellData(), [0] * 6
    for cell in range(image.GetNumberOfCells()):
        image.GetCellBounds(cell, bounds)
        x, y, z = [(bounds[2 * a] + bounds[2 * a + 1]) / 2 * (a < dimension) for a in range(3)]
        expect(data.GetArray(NAME), cell, [x + 10 * y + 100 * z + t])
        expect(data.GetArray("u"), cell, [y, -x, 0])
        expect(data.GetArray("flux"), cell, [x + y, x + y, (x + y) * (dimension == 3)])
        expect(data.GetArray("corner"), cell, [x * y])
        expect(data.GetArray(4), cell, [1])


for argument in sys.argv[1:]:
    folder, dimension, frames = argument.split(":")
    entries = list(ElementTree.parse(folder + "/a & b.pvd").iter("DataSet"))
    assert [float(entry.get("timestep")) for entry in entries] == list(range(int(frames)))
    for t, entry in enumerate(entries):
        image = read(vtkXMLGenericDataObjectReader(), folder + "/" + entry.get("file"))
        check_image(image, int(dimension), t)
    if folder == "plane":
        grid = read(vtkStructuredGridReader(), folder + "/legacy.vtk")
        assert grid.GetNumberOfPoints() == 256
        for point in range(256):
            x, y, _ = grid.GetPoint(point)
            expect(grid.GetPointData().GetArray(NAME), point, [x + 10 * y + len(entries) - 1])
