# What the specialiser tells the planner is exact, and a body holds no number that can change.
cc -c -I"$ROOT" "$HERE/programs/spy.plain.c" -o spy.o
compile "$HERE/programs/facts.c" facts -grid=hip/multigrid spy.o -Wl,--wrap=tegu_bind
./facts >out
diff - out <<'END'
both arms: (0:0,-1:0 read) (0:0,0:0 always)
one arm: (0:0,0:0 read) (0:0,0:0 sometimes)
written first: (0:0,0:0 read) (0:0,0:0 always)
neighbours: (-1:1,-1:1 read) (0:0,0:0 always)
unused read: (0:0,0:0 read) (0:0,0:0 always)
by the data: (0:0,0:0 read) (-2:2,0:0 dynamic) (0:0,0:0 always)
upwind: (0:0,0:0 read) (-1:0,0:1) (0:0,0:0 always)
uniform condition: (0:0,0:0 read) (0:0,0:0 always)
uniform condition: (0:0,0:0 read) (0:0,0:0 sometimes) (0:0,0:0 sometimes)
from the parent: (parent -1:1,0:0 dynamic) (0:0,0:0 always)
relaxation: (-1:1,0:0 sometimes) by parity coloured
red-black: (-1:1,0:0 sometimes) coloured
level 0, colour 0: (-1:1,0:0 sometimes)
level 0, colour 1: same
level 1, colour 0: (-1:1,0:0 sometimes) coloured
level 1, colour 1: same
level 2, colour 0: same
level 2, colour 1: same
stripes: (0:0,0:0 sometimes)
one cell more: (0:0,0:0 sometimes)
constant factor: (0:1,0:0) (0:0,0:0 always)
other numbers and fields: same
other resolution: same
field as factor: (0:0,0:0 read) (0:1,0:0) (0:0,0:0 always)
END

expect_text texts "#line $(grep -n marked "$HERE/programs/facts.c" | cut -d: -f1) \"$HERE/programs/facts.c\""

# In single precision nothing is left in double, and a tiny literal stays a normal number.
grep -v '^#line' texts >code
expect_text code 'sqrtf('
expect_text code '1.1754944e-38f'
expect_no_text code double
expect_equal "$(grep -cE '[0-9]\.[0-9]+([^0-9ef]|$)' code || true)" 0
