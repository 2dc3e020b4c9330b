# Each mistake gets the user's file and line, that line of source, and what to do about it.
source "$HERE/common.bash"

rejects "expected ';' after '1.'" 's = 1.'
rejects "lacks its ')'" 's = (1 + 2;'
rejects "this ')' has no '('" 'if s > 1.) s++;'
rejects "this ']' has no '['" 'foreach() s = a];'
rejects 'expected an expression' 's = 1 + ;'
rejects "stray '@'" 's = 1 @ 2;'
rejects "type '-' in its place" 's = 1 − s;'
rejects "type '-' in its place" 's = 1e−3;'
rejects "type '\"' in its place" 'text = “yes”;'
rejects "type ' ' in its place" $'s =\xc2\xa01.;'
rejects "is a '*' missing?" 's = 2s;'
rejects "'Re' is not declared" 's = Re;'
rejects "unknown type 'scaler'" 'scaler b[];'
rejects "unknown function 'sqr'" 'foreach() a[] = sqr (x);'
rejects "unknown function 'init_gird'" 'init_gird (64);'
rejects "unknown field 'b'" 'foreach() b[] = 1.;'
rejects 'write a[] for its value' 'foreach() a[] = 2.*a;'
rejects 'take a component' 'foreach() u[] = 0.;'
rejects 'not a field' 'foreach() s[] = 0.;'
rejects 'in a foreach() loop' 'a = 1.;'
rejects 'use interpolate()' 's = a[];'
rejects "'x' exists only in a grid loop" 's = x;'
rejects 'that is pow()' 's = s^2;'
rejects "no attribute 'sigma'" 'a.sigma = 1.;'
rejects 'grid loops cannot nest' 'foreach() foreach_face() s++;'
rejects "'break' cannot leave a grid loop" 'foreach() if (a[]) break;'
rejects "'return' cannot leave a grid loop" 'foreach() if (a[]) return 1;'
rejects "'goto' cannot leave a grid loop" 'foreach() if (a[]) goto out; out:;'
rejects 'cannot be made in a grid loop' 'foreach() { scalar b[]; }'
rejects "unknown loop or macro 'foreach_faces'" 'foreach_faces() s++;'
rejects "has no option 'serail'" 'foreach (serail) s++;'
rejects 'a reduction takes +, min, max' 'foreach (reduction(*:s)) s *= a[];'
rejects "'total' is not a variable" 'foreach (reduction(+:total)) s++;'
rejects 'can be reduced' 'foreach (reduction(+:a)) s++;'
rejects 'as in text[:n]' 'foreach (reduction(+:text)) s++;'
rejects 'reduced twice' 'foreach (reduction(+:s) reduction(max:s)) s++;'
rejects "no parameter 'weight'" 'f (1, weight = 2.);'
rejects 'lacks its argument 1 (n)' 'f (w = 2.);'
rejects 'takes 2 arguments, not 3' 'f (1, 2., 3);'
rejects 'put it in braces to make a list' 'boundary (a);'
rejects "cannot hold a 'scalar'" 'for (vector v in {a, u}) s++;'
rejects "local variable 's': make it global" 'a[left] = dirichlet (s);'
rejects 'write u.n or u.t' 'u[left] = dirichlet (0.);'
flags=(-grid=multigrid)
rejects '-uniform=LEVEL' 'adapt_wavelet ({a}, {1e-3}, 8);'
rejects '-uniform=LEVEL' 'refine (x < 0.5 && level < 8);'
rejects "under '#if TREE'" 'foreach_halo (prolongation, 1);'
rejects '-grid=quadtree' 'mask (y > 0.5 ? top : none);'
flags=(-uniform=5)
rejects 'use dimensions()' 'mask (y > 0.5 ? top : none);'
flags=()
rejects_outside "'a' is already declared" 'scalar a[];'
rejects_outside 'macro name (parameters)' 'macro twice {}'
rejects_outside "'N' already has a value" 'int N = 128;'
rejects_outside "unknown field 'p'" 'p[left] = neumann (0.);'
rejects_outside "unknown function 'dmup'" 'event save (i++) dmup();'
rejects_outside "unknown function 'never'" 'event save (i++; never (t));'
rejects_outside 'move it into main()' 'L0 = 2.;'
rejects_outside "'t' is read-only" 'event late (i++) t += 1.;'
rejects_outside 'at most a start, a test and a step' 'event busy (i = 0; i < 9; i++; t++);'

# These reductions have a meaning only where the cells run in order.
flags=(-grid=hip/multigrid)
rejects 'scale it after the loop' 'foreach (reduction(+:s)) s *= a[];'
rejects 'was + meant?' 'foreach (reduction(max:s)) s += a[];'
rejects 'was max meant?' 'foreach (reduction(min:s)) s = max (s, a[]);'
rejects 'was max meant?' 'foreach (reduction(min:s)) s = fmax (a[], s);'
rejects 'was min meant?' 'foreach (reduction(max:s)) if (a[] < s) s = a[];'
qcc -source wrong.c

# warns MESSAGE STATEMENT: an empty message stands for none.
warns() {
  printf 'scalar a[];\nint main() { double s = 0., r = 0.;\n%s\n}\n' "$2" >odd.c
  qcc -source "${flags[@]}" odd.c 2>messages
  expect_equal "$(grep -c "^odd.c:3: warning: .*$1" messages || true)" $((${#1} > 0))
}
warns "write '+=' for a sum" 'foreach (reduction(+:s)) s = a[];'
warns 'only after the loop' 'foreach (reduction(+:s)) s += a[], a[] /= s;'
warns "another variable's extreme" 'foreach (reduction(max:s) reduction(max:r)) if (a[] > s) s = a[], r = x;'
warns '' 'foreach (reduction(+:s) reduction(min:r)) { s = s + a[]; if (r > a[]) r = min (a[], r); }'
warns 'declare it as c' 'scalar c; foreach() c[] = 1.;'
warns '' 'scalar c; c = a; foreach() c[] = 1.;'
warns 'never get below 1e-12' 'foreach() while (fabs (sq (a[]) - x) > 1e-12) a[] = (a[] + x/a[])/2.;'
warns '' 'foreach() for (int k = 0; k < 9 && fabs (a[] - x) > 1e-12; k++) a[] = (a[] + x)/2.;'
warns '' 'foreach (serial, reduction(+:s)) s *= 2.;'

# As in old C, a function of the C library or of another file needs no declaration.
echo 'int main() { return getpriority (0, 0) > 99; }' >old.c
qcc -source old.c
echo 'int main() { return elsewhere(); }' >part.c
qcc -c -w part.c
