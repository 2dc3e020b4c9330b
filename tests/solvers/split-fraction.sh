# Under -uniform, fraction_refine keeps an interface sharp and a tracer on its side of it. That
# holds too with a borrowed fractions.h, which defines the operator on trees only.
cat >split.c <<'END'
#include "utils.h"
#include "fractions.h"
#if OURS
#include "vof.h"
face vector uf[];
scalar * interfaces = NULL;
double dt;
#endif
int main (void)
{
  init_grid (16);
  scalar c[], detail[];
  fraction (c, 0.53 - y - 0.3*x);
  c.prolongation = fraction_refine;
  wavelet (c, detail);
  double worst = 0.;
  foreach (reduction(max:worst))
    if (x > 0.2 && x < 0.8)
      worst = fmax (worst, fabs (detail[]));
  fprintf (stderr, "plane: %s\n", worst < 1e-12 ? "exact" : "smeared");
#if OURS
  scalar s[];
  foreach()
    s[] = 3.*c[];
  s.c = c, s.prolongation = vof_concentration_refine;
  wavelet (s, detail);
  fprintf (stderr, "tracer: %s\n", normf (detail).max < 1e-12 ? "exact" : "smeared");
#else
  c.refine = refine_embed_linear;
#endif
}
END
compile split.c ours -uniform=4 -DOURS=1
./ours 2>ours.log
expect_text ours.log "plane: exact"
expect_text ours.log "tracer: exact"

mkdir borrowed
sed 's/^#if MULTIGRID/#if TREE/' "$ROOT/solvers/fractions.h" >borrowed/fractions.h
compile split.c theirs -uniform=4 -solvers="$PWD/borrowed"
./theirs 2>theirs.log
expect_text theirs.log "plane: exact"
expect_text theirs.log "define refine_embed_linear on trees only: using refine_bilinear"
