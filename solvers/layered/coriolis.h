/**
# The Coriolis force, and linear friction

Included after [hydro.h](hydro.h), this adds to the velocity of each layer
$$ \partial_t u_x = f u_y - K u_x, \qquad \partial_t u_y = - f u_x - K u_y. $$
The program first defines the macros `F0()` and `K0()`, which may depend on the cell and the layer,
and default to zero. The macro `alpha_H` is the weight of the new velocity in these terms: 1, the
default, damps inertial oscillations, and 1/2 keeps them.

The known acceleration takes part in the implicit step, so a geostrophic current stays steady. */

#ifndef F0
# define F0() 0.
#endif
#ifndef K0
# define K0() 0.
#endif
#ifndef alpha_H
# define alpha_H 1.
#endif

event acceleration (i++)
{
  foreach()
    foreach_layer()
      if (h[] > dry) {
        double turn = dt*(F0()), friction = dt*(K0()), late = (alpha_H), early = 1. - late;
        coord hand = {turn, - turn, 0.}, lent = {0., 0., 0.}, known = {0., 0., 0.};
        foreach_dimension() {
          lent.x = dt*tegu_centred_x (point, ha, hf);
          known.x = u.x[] + lent.x + early*(hand.x*u.y[] - friction*u.x[]);
        }
        double diagonal = 1. + late*friction, determinant = sq (diagonal) + sq (late*turn);
        foreach_dimension()
          u.x[] = (diagonal*known.x + late*hand.x*known.y)/determinant - lent.x;
      }
}

#undef alpha_H

/**
The velocity whose Coriolis force balances the slope of the surface, between wet cells. It is zero
where $f$ is. */

coord geostrophic_velocity (Point point)
{
  coord slope = {0., 0., 0.};
  foreach_dimension() {
    bool behind = h[] > dry && h[-1] > dry, ahead = h[] > dry && h[1] > dry;
    if (behind || ahead)
      slope.x = (behind*gmetric (0)*(eta[] - eta[-1]) + ahead*gmetric (1)*(eta[1] - eta[]))/
        ((behind + ahead)*Delta);
  }
  double rotation = F0(), scale = rotation != 0. ? G/rotation : 0.;
  return (coord){- scale*slope.y, scale*slope.x, 0.};
}
