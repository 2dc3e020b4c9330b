# The rarer mistakes, beyond those of ../mistakes.sh.
source "$HERE/../common.bash"

rejects 'at most three offsets' 'foreach() s = a[0,0,0,1];'
rejects 'takes a field first' 'foreach() s = val();'
rejects "no component 'z' in 2D" 'scalar c = u.z;'
rejects "'coord' has no member 'w'" 'coord c; c.w = 1.;'
rejects "unknown function 'output_png'" 'output_png (a, file = "a.png");'
rejects 'not a function' 's = s (1. + s);'
rejects "'s' is already declared" 'int s;'
rejects 'cannot be defined in a grid loop' 'foreach() { int g (void) { return 1; } }'
rejects 'negative length' 'int v[-1];'
rejects 'after a type' 's = (double y) 1;'
rejects 'cannot nest' 'coord c; einstein_sum (i) { einstein_sum (j) { s = c.i*c.j; } }'
rejects 'is a type, and a value' 's = 1. + coord;'
rejects 'makes fields alone' 'int * k = new int;'
rejects 'cannot be given a value here' 'scalar c[] = 1.;'
rejects 'no such element' 'int v[2] = {[5] = 1};'
rejects "has no member 'w'" 'coord c = {.w = 1.};'
rejects 'is not defined yet' 'struct later c = {1};'
rejects 'can walk a list' 'for (double v in all) s++;'
rejects 'not a list: put it in braces' 'for (scalar v in a) s++;'
rejects '2 variables for 1 lists' 'scalar v, w; for (v, w in all) s++;'
rejects 'needs a cell' 'foreach_neighbor() s++;'
rejects 'takes no arguments' 'foreach() foreach_child (2) s++;'
rejects 'takes a scalar' 'foreach() diagonalize (u) s++;'
rejects 'takes 1 argument' 'foreach_level() s++;'
rejects 'a direction twice' 'foreach_face (x, x) s++;'
rejects 'the name of a coord first' 'foreach_region (1, 2, 3) s++;'
rejects 'takes at most 1 arguments' 's = sq (1., 2.);'
rejects 'lacks its argument 2' 's = max (1.);'
rejects 'take a component' 's = 2.*u;'
rejects "a number is needed here, but this is a 'coord'" 'coord c; s = 2.*c;'
rejects "was '==' meant?" 'if (s + 1. = 2.) s++;'
rejects 'a pointer or an array is needed' 's = *s;'
rejects 'is a comma or an operator missing' 'f (1 2);'
rejects 'takes 1, 2 or 3 directions' 'foreach_dimension (4) s++;'
rejects 'must be inside a switch' 'case 1: s++;'
rejects 'inside a loop or a switch' 'break;'
rejects "'continue' must be inside a loop" 'continue;'
rejects 'cannot stand alone here' 'if (s) int k;'
rejects 'can only be set in a grid loop' 'a[1,0] = 1.;'
rejects 'only a variable can be given a value' 'typedef int whole = 1;'
rejects "expected a name before ';'" 'int k, ;'
rejects "expected a name before '3'" 'goto 3;'
rejects "needs a member 'y'" 'struct { double x; } c; einstein_sum (i) { s = c.i*c.i; }'
rejects "expected an expression before 'while'" 's = 1 + while;'
rejects 'a constant integer is needed' 'int v[3] = {[(int) s] = 1};'
rejects 'expected a value' 'const scalar c[] = ;'
rejects "expected '=' before '['" 'int v[2] = {[0][1] = 1};'
rejects "expected 'while' before 'until'" 'do s++; until (1);'
rejects 'expected the name of a member' 'struct { int k, ; } c;'
rejects 'too many words for a type' 'long long long long long long long k;'
rejects "expected ';' after '++'" 'foreach_dimension() s++'
rejects_outside 'macro name (parameters)' 'macro (int k) {}'
rejects_outside 'only be used inside a function' \
  'macro int g (int k) { if (k) return 1; return 2; } int l = g (1);'
rejects_outside "expected a declaration before '42'" '42;'
rejects_outside "'main' is already defined" 'int main() {} int main() {}'
rejects_outside "an event's list is written" 'event late (s = {1, 2});'
rejects_outside 'cannot stand outside a function' 'int k = ({ 1; });'
rejects_outside 'can only be used in a function' 'scalar c = new scalar;'
rejects_outside 'needs a type and a name' 'macro twice (int) {}'
rejects_outside 'use it as a statement' 'macro once() {} int g (void) { return once(); }'
rejects_outside 'use a pointer to it' 'struct list { struct list next; };'
rejects_outside 'defined twice' 'struct pair { int k; }; struct pair { int l; };'
rejects_outside 'closes nothing' '}'
rejects_outside 'is never closed' 'void g (void) {'

# cut_short MESSAGE TEXT: the whole file.
cut_short() {
  printf '%s' "$2" >cut.c
  expect_failure "cut.c:1: error: $1" qcc -source cut.c
}

cut_short 'expected an expression here' 'int k ='
cut_short 'expected a statement here' 'foreach_dimension()'
cut_short 'the closing " is missing' 'const char * text = "yes;'
cut_short 'stray byte 1' $'int k = \x01;'

# stops MESSAGE STATEMENTS [FLAGS]: on a device grid, once there is a grid.
stops() {
  printf '#include "run.h"\n#include "input.h"\n' >late.c
  printf 'scalar a[];\nint main() { init_grid (8); %s }\n' "$2" >>late.c
  compile late.c late -w "${@:3}" -grid=hip/multigrid
  expect_failure "$1" ./late
}

stops 'takes a side such as right' 'periodic (7);'
stops 'lies beyond its ghosts' 'foreach() foreach_neighbor (5) a[] = 1.;'
stops 'at most 16 sides' "} $(printf 'bid wall%d; ' {1..20}) void rest (void) {"
stops 'dump: there is no grid' 'free_grid(); dump();'
stops 'was deleted' 'scalar c = new scalar; delete ({c}); dump (list = {c});'
stops 'as after a failed fopen()' 'output_field ({a}, fopen ("missing/table", "w"));'
stops 'No space left on device' 'output_field ({a}, fopen ("/dev/full", "w"));'
stops 'dump: cannot write missing/dump' 'dump ("missing/dump");'
stops 'a field that is not defined' 'scalar c = {-1}; foreach() c[] = 1.;'
stops 'a field that is constant' 'scalar c = unity; foreach() c[] = 1.;'
stops 'this event has two starts' 'run(); } event twice (t = 1; t = 2) {'
stops "'c' is given 0 layers" 'nl = 0; scalar c = new scalar[nl];' -DLAYERS=1
stops 'has not been allocated' 'scalar c = {-1}; c[left] = dirichlet (0.);'
stops 'the sides are 0 to 3' 'int side = 9; a[side] = dirichlet (0.);'
stops 'can be cloned' 'scalar_clone (a, unity);'
stops 'and 7 is none' 'foreach_boundary (7) a[] = 1.;'
stops 'is given level 9' 'boundary_level ({a}, 9);'
stops 'foreach_cell() needs a grid' 'free_grid(); foreach_cell() a[] = 1.;'
stops 'boundary() needs a grid' 'free_grid(); boundary ({a});'
stops 'output_field: field 1 was deleted' 'scalar c = new scalar; delete ({c}); output_field ({c});'
stops 'use output_vti()' 'dimensions (2, 1); init_grid (8); output_gfs (file = "a.gfs");'
stops 'both file and fp are NULL' 'dump (file = NULL);'
stops 'dump: cannot write to its stream: No space' 'dump (fp = fopen ("/dev/full", "w"));'
stops 'dump: cannot write /dev/full: No space' 'dump ("/dev/full");'
stops 'restore: cannot use .: Is a directory' 'restore (".");'
stops 'restore: cannot use the stream: Is a directory' 'restore (fp = fopen (".", "r"));'
stops 'cannot fill a constant field' 'input_pgm (unity, stdin);'
stops 'the width must be positive' 'input_pgm (a, stdin, width = -1);'
stops 'input_pgm: cannot read its stream' 'input_pgm (a, fopen (".", "r"));'
printf 'ncols 2\nncols 2\n' >twice.asc
stops 'a new key of an ESRI ASCII grid' 'input_grd (a, file = "twice.asc");'
printf 'cellsize -1\n' >negative.asc
stops 'a positive size' 'input_grd (a, file = "negative.asc");'
TEGU_DEVICE=host TEGU_HOST_CC=$(printf 'cc%9000s' -O0) \
  stops 'TEGU_HOST_CC is longer' 'foreach() a[] = x; statsf (a);'

TEGU_CACHE=$PWD/late.c/cache expect_failure 'cannot be used' tegu cache list
TEGU_CACHE=$PWD/late.c/cache expect_failure 'cannot be warmed' tegu warm --target gfx90a -- ./late
