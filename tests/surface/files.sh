# input_stl() reads files as people save them, and refuses bad ones with the place.
needs python3

python3 "$HERE/files.py"
cat >show.c <<'PROGRAM'
#include "distance.h"
int main (int argc, char ** argv)
{
  FILE * file = argc > 2 ? stdin : fopen (argv[1], "r");
  coord * corners = strstr (argv[1], ".stl") ? input_stl (file) : input_xy (file);
  for (coord * p = corners; p->x != nodata; p++)
    printf ("%g,%g,%g ", p->x, p->y, p->z);
  free (corners);
  fclose (file);
}
PROGRAM
compile show.c show

triangles='0,0,0 1.5,0,0 0,2,0 0,0,0 0,0,-0.25 1.5,0,0 0,0,0 0,2,0 0,0,-0.25 1.5,0,0 0,0,-0.25 0,2,0 '
for file in good-*.stl; do expect_equal "$file $(./show "$file")" "$file $triangles"; done
expect_equal "$(cat good-binary.stl | ./show .stl piped)" "$triangles"
expect_equal "$(./show curves.xy)" '0,0,0 1.5,0,0 1.5,0,0 0.5,2,0 -1,-1,0 -1,-0.25,0 '

while read -r file message; do
  expect_failure "$file: $message" ./show "$file"
done <<'FAULTS'
short-text.stl line 30: expected facet or endsolid, but the file ends
square.stl line 7: expected endloop, but found 'vertex'
word.stl line 6: expected a number, but found '2.0x'
wide.stl line 1: it is UTF-16 text
short-binary.stl offset 277: the file ends after 3 of 4 triangles
huge-count.stl offset 284: the file ends after 4 of 16777215 triangles
nan.stl offset 100: nan is not a finite coordinate
empty.stl it holds no triangle
FAULTS
expect_failure 'it is NULL, as after a failed fopen()' ./show missing.stl
mkdir folder.stl
expect_failure 'folder.stl: Is a directory' ./show folder.stl
