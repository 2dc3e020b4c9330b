# -more-solvers= supplies the headers that Tegu lacks, and no others.

mkdir -p 'their src/navier-stokes' first
for name in timestep.h navier-stokes/perfs.h run.h; do
  echo "#error their $name" >"their src/$name"
done
printf '#include "timestep.h"\n#include "navier-stokes/novel.h"\n' >'their src/extra.h'
printf '#include "perfs.h"\nint novel = 1;\n' >'their src/navier-stokes/novel.h'
cat >prog.c <<'PROGRAM'
#include "navier-stokes/centered.h"
#include "extra.h"
int main() { fprintf (stderr, "%d\n", novel); }
PROGRAM

expect_failure '-more-solvers=DIR (make MORE_SOLVERS=DIR)' qcc -source prog.c
expect_failure 'their timestep.h' qcc -source '-solvers=their src' prog.c
expect_failure '-more-solvers=nowhere: there is no such folder' qcc -more-solvers=nowhere prog.c
expect_failure 'write -more-solvers=FOLDER' qcc -more-solvers prog.c

# -solvers= comes first, whatever the order of the flags.
echo 'int novel = 2;' >first/extra.h
qcc -MD '-more-solvers=their src' -solvers=first -o prog.s.d prog.c
expect_text prog.s.d first/extra.h
expect_no_text prog.s.d their

echo 1 >prog.ref
printf 'include %s/Makefile.defs\n' "$ROOT" >Makefile
make QCC="$(command -v qcc)" CFLAGS=-O0 MORE_SOLVERS="$PWD/their src" prog.tst
expect_equal "$(cat prog/log)" 1
