"""Writes an adaptive snapshot for snapshots.c, and damaged copies of good.dump."""
import struct


def subtree(x, y, width, level):
    refined = level < 3 or (level < 5 and abs(x) + abs(y - 3) < 0.4)
    below = []
    for i in (-1, 1) if refined else ():
        for j in (-1, 1):
            below += subtree(x + i * width / 4, y + j * width / 4, width / 2, level + 1)
    values = (-77, -77, -77) if refined else (x + 10 * y, 2 * y, 2 * y)  # parents may be stale
    return [struct.pack("=I4d", 0 if refined else 2, 1 + len(below), *values)] + below


def tree(cells, depth=5, roots=(0, 0)):
    names = b"".join(struct.pack("=I", len(n)) + n for n in (b"size", b"a", b"v.x", b"v.y"))
    header = struct.pack("=dq4i3d", 0.5, 4, 3, depth, 8, 170901, *roots, 0)
    return header + names + struct.pack("=4d", -1, 2, 0, 2) + b"".join(cells)


def chain(level, depth):
    leaf = struct.pack("=I4d", 2, 1, 0, 0, 0)
    below = chain(level + 1, depth) + [leaf] * 3 if level < depth else []
    return [struct.pack("=I4d", 0, 1 + len(below), 0, 0, 0)] + below if below else [leaf]


def full(x, y, width, depth):
    below = []
    for i, j in ((-1, -1), (-1, 1), (1, -1), (1, 1)) if depth else ():
        below += full(x + i * width / 4, y + j * width / 4, width / 2, depth - 1)
    values = (x + 10 * y, 2 * y, 2 * y)
    return [struct.pack("=I4d", 0 if depth else 2, 1 + len(below), *values)] + below


good = open("good.dump", "rb").read()
record = 4 + 8 * struct.unpack_from("=q", good, 8)[0]


def patched(at, form, value):
    data = bytearray(good)
    struct.pack_into(form, data, at % len(good), value)
    return data


files = {
    "tree": tree(subtree(0, 3, 2, 0)),
    "deep": tree(chain(0, 28)),
    "level-24": tree(chain(0, 24), 24),
    "four": tree([c for x in (-0.5, 0.5) for y in (2.5, 3.5) for c in full(x, y, 1, 2)], 2, (2, 2)),
    "uneven": tree(full(-0.5, 2.5, 1, 2) + full(0.5, 2.5, 1, 1), 2, (2, 1)),
    "empty": b"",
    "cut": good[:-9],
    "long": good + b"x",
    "text": b"This is a log, and not a snapshot.\n" * 9,
    "swapped": patched(28, ">i", 170901),
    "fields": patched(8, "=q", 1 << 40),
    "depth": patched(20, "=i", 99),
    "roots": patched(32, "=d", 1e9),
    "name": patched(56, "=I", 0xFFFFFFFF),
    "time": patched(0, "=d", float("nan")),
    "flags": patched(-record, "=I", 9),
    "count": patched(4 - record, "=d", 2),
}
for name, data in files.items():
    open(name + ".dump", "wb").write(data)
