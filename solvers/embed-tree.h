/**
# Solids between levels

What [embed.h](embed.h) does when cells split and merge, and in halos. No value inside a solid is
ever used. All of these operators can run on all cells of a level at once. */

#include "support/embed-cells.h"

// -uniform has stand-ins, for headers that define these on trees only.
#undef embed_fraction_refine
#undef refine_embed_linear
#undef restriction_embed_linear

/**
## Fractions

Children share the plane of their parent, whose normal comes from its faces. */

static inline void embed_fraction_refine (Point point, scalar c)
{
  tegu_share_fraction (point, c, c[], facet_normal (point, c, fs));
}

/**
## Fields in the fluid

A parent takes the mean of its diagonals whose two ends are fluid, which is exact for a linear
field. Failing that it takes the mean of its fluid children. A field that knows its gradient near a
wall, through the attribute `embed_gradient`, then moves that mean to the centre. */

attribute {
  void (* embed_gradient) (Point point, scalar s, coord * gradient);
}

static inline void restriction_embed_linear (Point point, scalar s)
{
  double paired = 0., all_fluid = 0., pairs = 0., count = 0.;
  coord offset = {0., 0., 0.};
  foreach_child()
    if (cs[] != 0.) {
      if (cs[tegu_outwards (-1, -1, -1)] != 0.)
        paired += s[], pairs++;
      all_fluid += s[], count++;
      foreach_dimension()
        offset.x += child.x/4.;
    }
  double value = cs[] == 0. || count == 0. ? 0. : pairs > 0. ? paired/pairs : all_fluid/count;
  // A correction of the multigrid has homogeneous conditions, and no part in that gradient.
  if (s.embed_gradient && s.boundary[right] != s.boundary_homogeneous[right])
    if (cs[] != 0. && count > 0. && pairs == 0.) {
      coord gradient;
      s.embed_gradient (point, s, &gradient);
      foreach_dimension()
        value -= gradient.x*Delta*offset.x/count;
    }
  s[] = value;
}

/**
A child is interpolated from [its block](support/embed-cells.h) of coarse cells. A
*gate* is a face between two of them. This one leads along x from the cell that lies `j` and `k`
steps outwards. */

foreach_dimension()
static inline double tegu_gate_x (Point point, int j, int k)
{
#if dimension == 2
  NOT_UNUSED (k);
  return coarse(fs.x, child.x > 0, j*child.y);
#else
  return coarse(fs.x, child.x > 0, j*child.y, k*child.z);
#endif
}

// Whether some path of open gates leads from the parent to the far cell of the block.
static inline bool tegu_reaches_far_cell (Point point)
{
  bool reaches = false;
  foreach_dimension() {
#if dimension == 2
    bool onwards = tegu_gate_y (point, 1, 0) != 0.;
#else
    bool onwards = (tegu_gate_y (point, 0, 1) != 0. && tegu_gate_z (point, 1, 1) != 0.) ||
      (tegu_gate_z (point, 1, 0) != 0. && tegu_gate_y (point, 1, 1) != 0.);
#endif
    reaches = reaches || (tegu_gate_x (point, 0, 0) != 0. && onwards);
  }
  return reaches && coarse(cs, tegu_outwards (1, 1, 1)) != 0.;
}

// Whether the rest of the block is joined to the parent's own neighbours.
static inline bool tegu_block_is_joined (Point point)
{
#if dimension == 2
  return tegu_gate_x (point, 1, 0) != 0. && tegu_gate_y (point, 1, 0) != 0.;
#else
  return tegu_gate_x (point, 1, 0) != 0. && tegu_gate_y (point, 0, 1) != 0. &&
    tegu_gate_z (point, 1, 0) != 0. && tegu_gate_z (point, 0, 1) != 0. &&
    tegu_gate_z (point, 1, 1) != 0.;
#endif
}

// The parent's value, and a slope along each direction from whichever side is open.
static inline double tegu_one_sided_value (Point point, scalar s)
{
  double value = coarse(s);
  foreach_dimension() {
    if (tegu_gate_x (point, 0, 0) != 0. && coarse(cs,child.x) != 0.)
      value += (coarse(s,child.x) - coarse(s))/4.;
    else if (coarse(fs.x,child.x < 0) != 0. && coarse(cs,- child.x) != 0.)
      value += (coarse(s) - coarse(s,- child.x))/4.;
  }
  return value;
}

/**
Each rule is exact for a linear field. The first that the fluid allows is taken: the whole block,
the parent and its neighbours, the block's diagonal, and one-sided slopes. */

static inline double tegu_value_from_fluid (Point point, scalar s)
{
  bool wide_open = tegu_block_census (point).whole > 0;
  foreach_dimension()
    wide_open = wide_open && tegu_gate_x (point, 0, 0) > (dimension == 3 ? 0.25 : 0.);
  if (wide_open && tegu_block_is_joined (point))
    return bilinear (point, s);
  if (!wide_open && tegu_reaches_far_cell (point))
    return (3.*coarse(s) + coarse(s, tegu_outwards (1, 1, 1)))/4.;
  return tegu_one_sided_value (point, s);
}

static inline void refine_embed_linear (Point point, scalar s)
{
  foreach_child()
    s[] = cs[] != 0. ? tegu_value_from_fluid (point, s) : 0.;
}

#if TREE
# include "support/embed-tree-faces.h"
#endif
