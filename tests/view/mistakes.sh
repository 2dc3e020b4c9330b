# A drawing call that cannot be obeyed names its line once, returns false, and lets the run go on.
cat >wrong.c <<'PROGRAM'
#include "view.h"
scalar f[];
int main()
{
  int drawn = cells();
  init_grid (4);
  for (int frame = 0; frame < 2; frame++) {
    drawn += squares ("omega");
    drawn += squares ("f +* 2");
    drawn += draw_vof ("f", color = "sqr(f)");
    drawn += isoline ("f[3]");
    drawn += labels ("(f");
    drawn += vectors ("f");
    drawn += isosurface ("f", 0.);
    drawn += lines ("lost");
    drawn += save ("a.svg");
    view (camera = "above", width = 1000000);
    colorbar (min = 0, max = 1, format = "%s%n");
    mirror ({0}) box();
    char deep[1000] = "";
    drawn += squares (memset (deep, '(', 999));
  }
  view (width = 40, height = 40, sx = 0);
  foreach()
    f[] = x > 0.5 ? 1e300 : 0.;
  squares ("log(f)/f");
  squares ("f", linear = true, cbar = true);
  isoline ("f", n = 5);
  draw_vof ("f");
  vectors (NULL);
  printf ("%d %d\n", drawn, save ("a.png"));
}
PROGRAM
compile wrong.c wrong
expect_equal "$(./wrong 2>log)" '0 1'
[[ -s a.png && ! -e a.svg ]] || fail "$(ls)"
while read -r message; do
  expect_equal "$(grep -cF "tegu: wrong.c:$message" log)" 1
done <<'MESSAGES'
5: cells: there is no grid
8: squares: there is no field 'omega'; there are f
9: squares: a number or a name is missing at "* 2" in "f +* 2"
10: draw_vof: there is no function 'sqr'
11: isoline: an offset must be a whole number from -2 to 2
12: labels: ')' is missing at the end of "(f"
13: vectors: there is no vector field 'f'
14: isosurface: a surface needs three dimensions
15: lines: cannot read lost
16: save: cannot write the format "svg"
17: view: there is no camera "above"
17: view: a picture has 1 to 16384 pixels
18: colorbar: the format "%s%n" is not for one real number
21: squares: the expression is nested too deeply
MESSAGES
expect_text log 'mirror: the normal of the plane is zero'
