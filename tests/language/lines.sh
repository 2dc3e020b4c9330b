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
