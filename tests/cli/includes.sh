# Where headers are found, that each counts once, and files as people save them.

folder="it's \"my\" ast/ast"
mkdir -p "$folder" mine theirs/flow theirs/grid listed
echo '#define SOLVER "theirs"' >theirs/timestep.h
printf '#include "run.h"\n#include "part.h"\n#include "copied.h"\n' >theirs/flow/main.h
echo '#define PART "beside"' >theirs/flow/part.h
echo '#error not beside' >theirs/part.h
echo '#error the copy of the user stands for this' >theirs/copied.h
echo '#error the core is always ours' | tee theirs/{run,utils,output,view}.h >"$folder/utils.h"
touch theirs/grid/cartesian-common.h
mkdir theirs/kdt
echo 'int tree_depth (void);' >theirs/kdt/kdt.h
echo 'int tree_depth (void) { return 7; }' | cc -c -xc - -o kdt.o
ar rc theirs/kdt/libkdt.a kdt.o
printf '#include <kdt/kdt.h>\n#pragma autolink -lkdt\nint main() { return tree_depth() != 7; }\n' >terrain.c
compile terrain.c terrain -autolink -solvers=theirs
./terrain
echo '#include "grid/cartesian-common.h"' >internal.c
expect_failure 'internal.c:1: error: cannot find' qcc -solvers=theirs internal.c
echo 'int copied = 1;' >"$folder/copied.h"
echo 'int own_input = 2;' >"$folder/input.h"
printf '#include "once.h"\nint once = 3;\n' >mine/once.h
echo 'int from_path = 4;' >listed/listed.h
printf '#define BGHOSTS 2 // wide\n' >mine/wide.h

cat >clean.c <<'PROGRAM'
#include "grid/multigrid1D.h"
#include "flow/main.h"
#include "timestep.h"
#include "copied.h"
#include "input.h"
#include "utils.h"
#include "stdlib.h" /* a system header,
#include "in a comment.h"
@param x is no directive either */
#if 0
# include "once.h"
# include "absent.h"
# include "view.h"
# include "wide.h"
#endif
#include "once.h"
#include "once.h"
	#	include	"listed.h"
@include <limits.h>
@def sum(a, b)
	(a) + // déjà vu
	(b)
@
int main()
{
  const char * opening = "/*";
@if CHAR_BIT == 8
  fprintf (stderr, "%s %s %s %d %d %d %d\n", SOLVER, PART, opening, copied, own_input, once, from_path);
@endif
  fprintf (stderr, "%d %d %d line %d\n", dimension, BGHOSTS, sum (2, 3), __LINE__);
}
PROGRAM
printf 'theirs beside /* 1 2 3 4\n1 2 5 line 30\n' >expected

export BASILISK_INCLUDE_PATH=:$PWD/absent:$PWD/listed
{ printf '\xEF\xBB\xBF' && sed 's/$/\r/' clean.c | head -c -2; } >"$folder/windows.c"
cp clean.c "$folder/clean.c"
for name in clean windows; do
  compile "$folder/$name.c" program -I mine -solvers=theirs 2>messages
  expect_text messages "$name.c:6: warning: $folder/utils.h is passed over"
  ./program 2>log
  expect_match log expected
done

# Such a path also goes into kernels, and comes back in their messages.
printf '\xEF\xBB\xBFscalar a[];\r\nint main (int n, char ** words) {\r\n\tinit_grid (4);\r\n%s\r\n%s' \
  'double s = 0; foreach (reduction(+:s)) { s += x; assert (n == 1); } // é' \
  '(void) words; printf ("%g", s); }' >"$folder/loop.c"
compile "$folder/loop.c" loop -grid=hip/multigrid
expect_equal "$(TEGU_CACHE=kernels ./loop)" 8
cat kernels/* >sources
expect_text sources "\"${folder//\"/%22}/loop.c\""
expect_failure "$folder/loop.c:4: error: assertion" ./loop fails
expect_text failure '    4 | double s = 0;'

qcc -MD -Imine -solvers=theirs -o prog.s.d "$folder/clean.c"
expect_equal "$(head -n 1 prog.s.d)" 'prog.s: \'
expect_text prog.s.d 'theirs/flow/part.h'
expect_text prog.s.d "it's\\ \"my\"\\ ast/ast/copied.h"
expect_no_text prog.s.d 'theirs/run.h'
