/**
# Forces on an interface

A force $\phi\,\mathbf{n}\,\delta_s$ on the interface of a fraction $f$ adds
$$ \mathbf{a} = \frac{\phi}{\rho}\,\nabla f $$
to the acceleration of the faces. The gradient is the one that the projection
applies to the pressure, so a uniform $\phi$ is balanced exactly by the pressure
jump $[p] = \phi$.

To add a force, leave its potential in a new field `f.phi`, or add it to the one
that is there, in an `acceleration` event defined after this header. The
potential is `nodata` away from the interface. It is deleted here once used.

Reference: Popinet, Annu. Rev. Fluid Mech. 50 (2018). */

attribute {
  scalar phi;
}

event defaults (i = 0)
{
  if (is_constant (a.x)) {
    a = new face vector;
    face vector created = a;
    foreach_face()
      created.x[] = 0.;
  }
}

static inline double tegu_face_potential (double low, double high)
{
  return low < nodata ? (high < nodata ? (low + high)/2. : low) : high < nodata ? high : 0.;
}

static void tegu_apply_potential (scalar c, scalar potential)
{
  // An overshoot has no potential, and would leave a gradient that nothing balances.
  foreach()
    c[] = clamp (c[], 0., 1.);
  face vector total = a;
#if TREE // the balance holds between levels too, if the halos of c are made like those of p
  set_prolongation (c, p.prolongation);
#endif
  foreach_face()
    if (c[] != c[-1] && fm.x[] > 0.)
      total.x[] += alpha.x[]/fm.x[]*tegu_face_potential (potential[-1], potential[])*
        (c[] - c[-1])/Delta;
#if TREE
  set_prolongation (c, fraction_refine);
#endif
}

event acceleration (i++)
{
  for (scalar c in interfaces) {
    scalar potential = c.phi;
    if (potential.i) {
      tegu_apply_potential (c, potential);
      delete ({potential});
      c.phi.i = 0;
    }
  }
}

/**
Gives `c` a potential if it has none, and says whether it had one. */

static inline bool tegu_open_potential (scalar c)
{
  if (c.phi.i)
    return true;
  scalar phi = new scalar;
  c.phi = phi;
  return false;
}
