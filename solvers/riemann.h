/**
# The flux of shallow water through a face

Between the states $q^- = (h^-, h^- u^-)$ and $q^+$, with $F = (h u, \; h u^2 + g h^2/2)$, the
central-upwind flux is
$$ \frac{a^+ F(q^-) - a^- F(q^+) + a^+ a^- (q^+ - q^-)}{a^+ - a^-}, $$
where $a^+ \ge 0$ and $a^- \le 0$ bound the wave speeds $u \pm \sqrt{g h}$ of both states.

`kurganov()` stores its two components in `*fh` and `*fq`, and lowers `*dtmax` to the time in which
the fastest wave crosses `CFL` cells of size `Delta`. The global `G` is $g$.

Reference: Kurganov and Levy (2002), ESAIM: M2AN 36, 397--425. */

// Returns the speed of the fastest wave.
static inline double tegu_kurganov (double hm, double hp, double um, double up,
                                    double * fh, double * fq)
{
  double celerity_m = sqrt (G*hm), celerity_p = sqrt (G*hp);
  double forward = fmax (fmax (um + celerity_m, up + celerity_p), 0.);
  double backward = fmin (fmin (um - celerity_m, up - celerity_p), 0.);
  double fastest = fmax (forward, - backward);
  double weight = fastest > 1e-30 ? 1./(forward - backward) : 0.;

  double discharge_m = hm*um, discharge_p = hp*up;
  double thrust_m = discharge_m*um + G*hm*hm/2., thrust_p = discharge_p*up + G*hp*hp/2.;
  *fh = weight*(forward*discharge_m - backward*discharge_p + forward*backward*(hp - hm));
  *fq = weight*(forward*thrust_m - backward*thrust_p +
                forward*backward*(discharge_p - discharge_m));
  return fastest;
}

static inline void kurganov (double hm, double hp, double um, double up, double Delta,
                             double * fh, double * fq, double * dtmax)
{
  double fastest = tegu_kurganov (hm, hp, um, up, fh, fq);
  if (fastest > 1e-30)
    *dtmax = fmin (*dtmax, CFL*Delta/fastest);
}
