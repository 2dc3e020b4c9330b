/**
# The normal to an interface, from volume fractions

Two estimates come from the $3^d$ cells around a point. *Centred columns* sum the
fractions along one direction into heights, and take their centred slope; this
is exact for a plane that stays inside the columns. *Youngs' gradient* averages
the gradients at the corners of the cell. When the plane leaves the columns,
they underestimate its slope, so the "mixed Youngs-centred" normal is the
estimate that leans further from the axis of the columns.

Normals point out of the fluid, and $\sum |n_i| = 1$. A speck with the same fractions on opposite
sides has no direction. It gets the one that Basilisk gives it, $(1/2, 1/2)$ or $(1, 0, 0)$, since
that decides where it is carried and which cells are refined around it.

Reference: Aulisa, Manservisi, Scardovelli and Zaleski, J. Comput. Phys. 225
(2007). */

/**
The block of cells is seen through its differences across each direction: `x[j][k]`
is $c_{-1,j-1,k-1} - c_{1,j-1,k-1}$, and so on by rotation. */

typedef struct {
  double x[3][3], y[3][3], z[3][3];
} TeguBlockDrops;

// The block is centred on the cell at the offset `o`.
static inline TeguBlockDrops tegu_block_drops (Point point, scalar c, int ox, int oy, int oz)
{
  struct { int x, y, z; } o = {ox, oy, oz};
  TeguBlockDrops d;
  foreach_dimension() {
#if dimension == 1
    d.x[1][1] = c[o.x - 1] - c[o.x + 1];
#elif dimension == 2
    for (int j = -1; j <= 1; j++)
      d.x[j + 1][1] = c[o.x - 1, o.y + j] - c[o.x + 1, o.y + j];
#else
    for (int j = -1; j <= 1; j++)
      for (int k = -1; k <= 1; k++)
        d.x[j + 1][k + 1] = c[o.x - 1, o.y + j, o.z + k] - c[o.x + 1, o.y + j, o.z + k];
#endif
  }
  return d;
}

static inline coord tegu_unit_sum_normal (coord n)
{
  double sum = 0.;
  foreach_dimension()
    sum += fabs (n.x);
  coord unit = {0., 0., 0.};
  double scale = 1./fmax (sum, 1e-30);
  foreach_dimension()
    unit.x = sum > 1e-30 ? n.x*scale : 1./dimension;
  return unit;
}

static inline coord tegu_youngs_gradient (const TeguBlockDrops * d)
{
  coord n = {0., 0., 0.};
  foreach_dimension() {
#if dimension == 1
    n.x = d->x[1][1] > 0. ? 1. : -1.;
#elif dimension == 2
    n.x = d->x[0][1] + 2.*d->x[1][1] + d->x[2][1];
#else
    n.x = 4.*d->x[1][1] + 2.*(d->x[0][1] + d->x[2][1] + d->x[1][0] + d->x[1][2]) +
      d->x[0][0] + d->x[0][2] + d->x[2][0] + d->x[2][2];
#endif
  }
  return n;
}

static inline coord tegu_mixed_normal (const TeguBlockDrops * d)
{
  coord youngs = tegu_youngs_gradient (d);
#if dimension == 1
  return youngs;
#elif dimension == 2
  coord slope = {0., 0., 0.};
  foreach_dimension()
    slope.x = (d->x[0][1] + d->x[1][1] + d->x[2][1])/2.;
  bool upright = fabs (slope.x) <= fabs (slope.y);
  bool leans = upright ? fabs (youngs.x) > fabs (slope.x*youngs.y) :
    fabs (youngs.y) > fabs (slope.y*youngs.x);
  leans = leans || (youngs.x == 0. && youngs.y == 0.);
  coord columns = {upright ? slope.x : sign (slope.x), upright ? sign (slope.y) : slope.y, 0.};
  return tegu_unit_sum_normal (leans ? youngs : columns);
#else
  coord columns = youngs;
  double least_tilt = HUGE;
  foreach_dimension() {
    coord n;
    n.x = d->x[1][1] + d->x[0][1] + d->x[2][1] + d->x[1][0] + d->x[1][2] < 0. ? -1. : 1.;
    n.y = (d->y[1][0] + d->y[1][1] + d->y[1][2])/2.;
    n.z = (d->z[0][1] + d->z[1][1] + d->z[2][1])/2.;
    double tilt = fabs (n.y) + fabs (n.z);
    if (tilt < least_tilt)
      least_tilt = tilt, columns = n;
  }
  double upright = fmax (fabs (youngs.x), fmax (fabs (youngs.y), fabs (youngs.z)));
  bool leans = upright*(1. + least_tilt) < fabs (youngs.x) + fabs (youngs.y) + fabs (youngs.z);
  return tegu_unit_sum_normal (leans ? youngs : columns);
#endif
}

coord youngs_normal (Point point, scalar c)
{
  TeguBlockDrops d = tegu_block_drops (point, c, 0, 0, 0);
  return tegu_unit_sum_normal (tegu_youngs_gradient (&d));
}

coord mycs (Point point, scalar c)
{
  TeguBlockDrops d = tegu_block_drops (point, c, 0, 0, 0);
  return tegu_mixed_normal (&d);
}
