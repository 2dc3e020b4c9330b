# tegu check says when each loop on the host runs: the user's, the marked ones and those of headers.

cat >when.c <<'PROGRAM'
#include "run.h"
#include "fractions.h"
scalar a[];
a[top] = dirichlet (noise());
a[left] = dirichlet (y);
void shake (void) { foreach() a[] += noise(); }
void unused (void) { foreach (serial) a[] = 0; }
void hooked (void) { foreach (cpu) a[] = 1; }
void (* hook) (void);
int main() { hook = hooked; run(); }
event init (t = 0) shake();
event stir (i++, last) { shake(); hook(); }
event stir (i += 10; t <= 2) {}
event count (t = {0.1, 0.2, 0.5}) { foreach_leaf() a[] = 0; }
event each (i++) { foreach (serial) a[] = 2; foreach() a[] = 3; }
event verify (t = end) assert (fabs (statsf (a).sum) < 1e-10);
event length (t += 0.5) output_facets (a);
PROGRAM
tegu check when.c >report.txt 2>&1
# The note that starts with this text, and the lines that belong to it.
note() { awk -v start="$1" '/^[^ ]/ { on = index($0, start) == 1 } on' report.txt | sed 's/ (\/.*//'; }

expect_equal "$(note when.c:6:)" 'when.c:6: note: this loop runs on the host, because it calls rand
    in event init (t = 0), once
    in event stir (i += 10; t <= 2), every 10 steps'
expect_equal "$(note when.c:8:)" 'when.c:8: note: this loop runs on the host, because it is marked cpu
    in hooked(), which is reached through a pointer'
expect_equal "$(note when.c:15:)" 'when.c:15: note: this loop runs on the host, because it is marked serial
    in event each (i++), at every step'
expect_equal "$(note when.c:14: | tail -1)" '    in event count (t = {0.1, 0.2, 0.5}), 3 times'
expect_text report.txt 'when.c:4: note: this boundary condition runs on the host, because it calls rand'
expect_equal "$(note when.c:5:)$(note when.c:7:)" ''
expect_text report.txt 'when.c:16: warning: 1e-10 is a bound that rounding may break'
expect_text report.txt 'Its precision is single, because that is the default of uniform grids'

sed -i 's/output_facets (a)/{ scalar d[]; distance (d, NULL); }/; s/fractions.h/distance.h/' when.c
tegu check when.c -DDOUBLE_PRECISION >report.txt 2>&1
grep -A1 'solvers/distance.h:.* runs on the host' report.txt >header.txt
expect_text header.txt 'in event length (t += 0.5), at intervals of 0.5 in t'
expect_text report.txt 'Its precision is double, because of -DDOUBLE_PRECISION.'
