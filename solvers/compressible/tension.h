/**
# The work of surface tension on two compressible fluids

With [tension.h](../tension.h), the pressure jumps by $\sigma\kappa$ across the interface. The one
pressure of [two-phase.h](two-phase.h) is then the mean $f p_1 + (1 - f) p_2$ of
$$ p_1 = p + (1 - f) \sigma\kappa, \qquad p_2 = p - f \sigma\kappa, $$
and each fluid's energy should feel its own. This header adds the difference. The sum over both
fluids is $\sigma\kappa \, u\cdot\nabla f$, the work of the force, on the same faces and with the same
means. So a drop that is carried along in equilibrium gains no energy.

Reference: Fuster and Popinet (2018), J. Comput. Phys. 374, 752--768. */

event end_timestep (i++)
{
  if (f.sigma > 0.) {
    scalar jump[];
    curvature (f, jump, f.sigma);
    face vector first[], second[];
    tegu_no_conditions ((scalar *){first, second});
    foreach_face() {
      double low = jump[-1], high = jump[], between = (f[-1] + f[])/2.;
      double work = uf.x[]*(low == nodata ? (high == nodata ? 0. : high) :
                            high == nodata ? low : (low + high)/2.);
      first.x[] = (between - 1.)*work, second.x[] = between*work;
    }
    tegu_share_energy (first, 1., 0.);
    tegu_share_energy (second, 0., 1.);
  }
}
