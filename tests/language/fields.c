// Declarations of fields and constants, lists, attributes and lifetimes.
#include "show.h"

scalar a[], b[];
face vector u[];
symmetric tensor S[];
tensor T[];
const scalar two[] = 2.;
const face vector slope[] = {3.};
(const) scalar weight = two;
scalar * pair = {a, b}, * flattened = {b, u};
vector * rows = {T};

attribute {
  double scale;
  scalar partner;
}

void names (const char * what, scalar * list)
{
  fprintf (stderr, "%s:", what);
  for (scalar s in list)
    fprintf (stderr, " %s=%d", s.name, s.i);
  fputc ('\n', stderr);
}

int leave_early (int how)
{
  for (int pass = 0; pass < 2; pass++) {
    scalar inner[];
    if (how == 0)
      return inner.i;
    if (how == 1)
      break;
    vector more[];
    continue;
  }
  return list_len (all);
}

void borrow (scalar given)
{
  scalar used = automatic (given);
  fprintf (stderr, "automatic: %s of %d\n", used.name, list_len (all));
}

int main()
{
  init_grid (4);
  fprintf (stderr, "live %d\n", list_len (all));
  names ("flattened", flattened);
  names ("none", NULL);
  fprintf (stderr, "symmetric %d %s\n", S.x.y.i == S.y.x.i, S.y.y.name);
  for (vector v in rows)
    names ("row", (scalar *){v});
  for (int how = 0; how < 3; how++)
    fprintf (stderr, "left with %d\n", leave_early (how));
  fprintf (stderr, "live %d\n", list_len (all));
  borrow (b);
  borrow ((scalar){-1});

  scalar made = new scalar;
  vector pushed;
  pushed = new face vector;
  names ("new", {made, pushed});
  delete ({made, pushed});
  fprintf (stderr, "live %d\n", list_len (all));

  a.scale = 5., b.scale = 7., a.partner = b;
  foreach() {
    for (scalar s in pair)
      s[] = s.scale*x;
    a.partner[] += weight[] + slope.x[] + slope.y[];
  }
  show ("attributes", a), show ("constants", b);

  scalar s;
  vector v;
  for (v, s in rows, pair)
    foreach()
      v.x[] = s[], v.y[] = u.z[];
  show ("in step", T.y.x);

  weight[] = 4.;
  fprintf (stderr, "rebound %g %g %d\n", constant (weight), constant (two), is_constant (a));
  for (int pass = 0; pass < 2; pass++) {
    const scalar local[] = 10. + pass;
    if (pass == 0)
      weight = local;
    fprintf (stderr, "one slot %g\n", constant (weight));
  }
}
