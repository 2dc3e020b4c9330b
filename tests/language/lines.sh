# The system compiler's messages name the user's line, inside loops, turned copies and macros too.
cat >lines.c <<'PROGRAM'
scalar a[];
macro twice() { {...} {...} }
int main()
{
  foreach_face() {

    int in_a_face_loop;
  }
  twice()
    foreach_dimension() {
      int in_a_macro;
    }
  int after_them;
}
PROGRAM
qcc -Wall -c lines.c -o lines.o 2>log
for warning in 7:.*in_a_face_loop 11:.*in_a_macro 13:.*after_them; do
  grep -q "^lines.c:$warning" log || fail "no warning at $warning in: $(<log)"
done

# A branch that the preprocessor skips does not shift the lines after it.
cat >skipped.c <<'PROGRAM'
#if 0
# include "absent.h"
# include "grid/octree.h"
#elif 1
_Static_assert (__LINE__ == 5, "after elif");
#else
# include "run.h"
#endif /* a comment
  of two lines */
_Static_assert (__LINE__ == 10, "after endif");
#ifdef ABSENT
# if 1
#  include "utils.h"
# endif
#else
_Static_assert (__LINE__ == 16, "after else");
#endif
int main() { undefined_function (1); }
PROGRAM
expect_failure "skipped.c:18: error: unknown function" qcc skipped.c -o skipped
sed -i '$d' skipped.c
qcc -c skipped.c -o skipped.o
