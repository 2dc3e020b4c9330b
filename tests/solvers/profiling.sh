# profiling.h keeps the file `profiling` up to date with -DTRACE=2, and does nothing without it.

cat >watched.c <<'PROGRAM'
#include "run.h"
#include "profiling.h"
scalar a[];
event step (i++; i <= 40)
  foreach() a[] += x;
int main (void) { N = 8; run(); }
PROGRAM
compile watched.c watched
./watched
[[ ! -e profiling ]] || fail 'a profile without -DTRACE=2'
compile watched.c watched -DTRACE=2
./watched 2>log
expect_text profiling '# i = 38,'
expect_equal "$(awk '/watched.c:5$/ { print $1, ($2 > 0) }' profiling)" '38 1'
