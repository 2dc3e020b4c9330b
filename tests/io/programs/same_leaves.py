"""Checks that the first frames of two VTK series hold the same leaves, in one file or in pieces."""
import os
import sys
from xml.etree import ElementTree

from vtkmodules.vtkIOXML import vtkXMLGenericDataObjectReader


def leaves(index):
    reader = vtkXMLGenericDataObjectReader()
    name = next(ElementTree.parse(index).iter("DataSet")).get("file")
    reader.SetFileName(os.path.join(os.path.dirname(index), name))
    reader.Update()
    grid = reader.GetOutput()
    data = grid.GetCellData()
    arrays = [data.GetArray(n) for n in range(data.GetNumberOfArrays())]
    return [
        (grid.GetCell(cell).GetBounds(), {array.GetName(): array.GetTuple(cell) for array in arrays})
        for cell in range(grid.GetNumberOfCells())
    ]


expected = leaves(sys.argv[1])
assert expected and len(expected[0][1]) > 1
for other in sys.argv[2:]:
    assert leaves(other) == expected, other
