# tegu view lists a snapshot, and draws it in the middle of the picture.
cat >write.c <<'PROGRAM'
#include "fractions.h"
#include "utils.h"
scalar f[];
vector u[];
int main()
{
  origin (10., -3.), size (4.);
  dimensions (nx = 2, ny = 1);
  init_grid (16);
  fraction (f, 0.5 - sq (x - 12.) - sq (y + 2.));
  foreach()
    u.x[] = x, u.y[] = nodata;
  dump ("my dump");
}
PROGRAM
compile write.c write
./write
tegu view 'my dump' | tr -s ' ' >list
for text in '2D, uniform, at t = 0' 'x from 10 to 14' 'y from -3 to -1' ' 3 128 0.25' \
  'u.x 10.125 12 13.875' 'u.y no data'; do
  expect_text list "$text"
done

tegu view 'my dump' --calls 'draw_vof ("f", filled = 1, fc = {1,0,0});' --size 90x60 -o a.ppm
pixel() { tail -c $((3 * 90 * 60)) a.ppm | od -An -tu1 -j $((3 * (90 * $2 + $1))) -N 3 | xargs; }
expect_equal "$(pixel 45 30), $(pixel 45 20), $(pixel 25 30)" '255 0 0, 255 0 0, 255 255 255'

sed -i 's/  dump (/  refine (x > 13. \&\& level < 4);\n  dump (/' write.c
compile write.c write
./write
tegu view 'my dump' | tr -s ' ' >list
for text in '2D, adaptive' ' 3 96 0.25' ' 4 128 0.125'; do expect_text list "$text"; done
tegu view 'my dump' --field 'u.x > 12 ? 1 : 0' --map gray --range 0,2 --size 90x60 -o a.ppm
expect_equal "$(pixel 25 30), $(pixel 52 30)" '0 0 0, 127 127 127'

expect_failure "squares: a number or a name is missing" tegu view 'my dump' --field '"); box ("'
[[ ! -e 'my dump.png' ]] || fail "a picture was left"
expect_failure 'there is no camera "up"' tegu view 'my dump' --cells --camera up
expect_failure 'say what to draw' tegu view 'my dump' -o a.png
expect_failure '--size takes pixels' tegu view 'my dump' --cells --size 0x5
expect_failure 'has no --slice' tegu view 'my dump' --cells --slice x=11
expect_failure '--colour is no option' tegu view 'my dump' --colour
expect_failure 'name one snapshot' tegu view
expect_failure 'cannot use lost' tegu view lost
head -c 500 'my dump' >short
expect_failure 'cannot use short' tegu view short
