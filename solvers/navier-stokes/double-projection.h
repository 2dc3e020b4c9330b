/**
# A pressure that does not depend on the step

In [centered.h](centered.h) one projection does two jobs: it finds the pressure, and it removes the
divergence that interpolation and adaptation leave in $u$. The second adds noise of order
$1/\Delta t$ to $p$. Included after that header, this gives each job a solve of its own:
$$ \nabla\cdot(\alpha \nabla \delta p) = \nabla\cdot u^*_f/\Delta t, \qquad
   \nabla\cdot(\alpha \nabla p) = \nabla\cdot A_f/\Delta t. $$
$u^*$ is the new velocity with the old pressure gradient and acceleration applied, and $\delta p$,
the field `dp`, makes it free of divergence. $A_f$ is what advection, viscosity and the acceleration
added to the face velocity during the step. A step costs one more Poisson solve.

Reference: Almgren, Bell and Crutchfield (2000), SIAM J. Sci. Comput. 22, 1139--1159. */

face vector Af;
scalar dp[];

static face vector tegu_set_aside_acceleration;

event defaults (i = 0)
  tegu_keep_fields ({dp});

event advection_term (i++)
{
  Af = new face vector;
  foreach_face()
    Af.x[] = - fm.x[]*face_value (u.x, 0);
}

// From here to the end of the step, centered.h sees no acceleration, since `g` has brought it in.
event acceleration (i++)
{
  foreach_face()
    Af.x[] += fm.x[]*(face_value (u.x, 0) + dt*a.x[]);
  correction (dt);
  tegu_set_aside_acceleration = a, a = zerof;
}

// Its projection then finds `dp`, under the name and the conditions of `p`.
event projection (i++)
{
  scalar_clone (dp, p);
  swap (scalar, dp, p);
}

event end_timestep (i++)
{
  swap (scalar, dp, p);
  a = tegu_set_aside_acceleration;
  mgp = project (Af, p, alpha, dt, mgp.nrelax);
  centered_gradient (p, g);
  delete ((scalar *){Af});
}
