"""Writes one tetrahedron in many ways, files with one fault each, and a pair of curves."""
import struct

A, B, C, D = (0, 0, 0), (1.5, 0, 0), (0, 2, 0), (0, 0, -0.25)
FACETS = [(A, B, C), (A, D, B), (A, C, D), (B, D, C)]


def solid(facets):
    lines = ["solid my part"]
    for facet in facets:
        vertices = ["    vertex %e %e %e" % corner for corner in facet]
        lines += ["  facet normal nan -1.#IND 0", "   outer loop", *vertices, "   endloop", "  endfacet"]
    return "\n".join(lines + ["endsolid my part", ""]).encode()


def binary(title, count=4):
    records = [struct.pack("<12fH", 0, 0, 0, *a, *b, *c, 0) for a, b, c in FACETS]
    return title.ljust(80) + struct.pack("<I", count) + b"".join(records)


TEXT, BINARY = solid(FACETS), binary(b"made by a program")
FILES = {
    "good-text.stl": TEXT,
    "good-windows.stl": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n").rstrip(),
    "good-mac.stl": TEXT.replace(b"\n", b"\r").upper(),
    "good-comma.stl": TEXT.replace(b".", b",").replace(b" ", b"\t"),
    "good-parts.stl": solid(FACETS[:1]) + solid(FACETS[1:]),
    "good-binary.stl": BINARY,
    "good-titled-solid.stl": binary(b"solid part\n"),
    "good-padded.stl": binary(b"solid part") + b"\0\0\n",
    "short-text.stl": TEXT[: TEXT.index(b"endsolid")],
    "square.stl": TEXT.replace(b"   endloop", b"vertex 1 1 1\nendloop"),
    "word.stl": TEXT.replace(b"2.000000e+00", b"2.0x"),
    "wide.stl": TEXT.decode().encode("utf-16"),
    "short-binary.stl": BINARY[:-7],
    "huge-count.stl": binary(b"", 0xFFFFFF),
    "nan.stl": BINARY[:100] + struct.pack("<I", 0x7F800001) + BINARY[104:],
    "empty.stl": b"",
    "curves.xy": b'title\n0 0\n1.5,0\n"0,5";2\n\n# second\n-1 -1\n-1 -0.25\n',
}
for name, content in FILES.items():
    with open(name, "wb") as file:
        file.write(content)
