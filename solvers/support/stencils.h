/**
# Pieces that several solvers share

These names are not part of the public interface. */

/**
The change of `s` across one cell, from three values in a row: limited by `s.gradient` if the field
has one, and centred otherwise. */

static inline double tegu_slope (scalar s, double before, double here, double after)
{
  return s.gradient ? s.gradient (before, here, after) : (after - before)/2.;
}

/**
In a face loop, the value of `s` in the cell that the flow comes from, shifted along the face by the
remaining arguments. Choosing between two fixed offsets keeps the values in registers, where an
offset computed from the velocity would send each read to memory. */

#define tegu_upwind(forward, s, ...) ((forward) ? s[-1,__VA_ARGS__] : s[0,__VA_ARGS__])

/**
Ghost values that nobody reads still cost a fill each. This removes the conditions of temporaries
that are read inside the domain only. */

static inline void tegu_no_conditions (scalar * list)
{
  for (scalar s in list)
    for (int side = 0; side < 2*dimension; side++)
      s.boundary[side] = s.boundary_homogeneous[side] = NULL;
}

/**
This does the same for a vector whose x component is read at offsets along x only, and so on. On
every side, `v.x` keeps the condition of the normal component and the others the tangential ones. */

static inline void tegu_normal_conditions_only (vector v)
{
  for (scalar keeper in (scalar *){v})
    for (int side = 0; side < 2*dimension; side++)
      if (keeper.i != v.x.i && keeper.boundary[side] != periodic_bc)
        keeper.boundary[side] = keeper.boundary_homogeneous[side] = NULL;
}

/**
The same for the slopes $(\partial_x u_x, \partial_y u_y, \partial_z u_z)$ of a velocity. The normal
velocity is odd at a wall, so its slope is even. */

static inline void tegu_slope_of_normal_conditions (vector slope)
{
  tegu_normal_conditions_only (slope);
  for (int side = 0; side < 2*dimension; side++)
    if (slope.x.boundary[side] != periodic_bc)
      slope.x.boundary[side] = symmetry;
}

/**
The vector whose components are the first fields of a list. */

static inline vector tegu_vector_of (const scalar * list)
{
  vector v;
  foreach_dimension()
    v.x = *list++;
  return v;
}

/**
Deletes fields that came from `list_clone()`, and their list. */

static inline void tegu_delete_clones (scalar * list)
{
  delete (list);
  free (list);
}

/**
Makes a field keep its integral when cells split and merge, and in the halos of coarse cells. */

#if TREE
static inline void tegu_conserve_across_levels (scalar s)
{
  set_restriction (s, restriction_volume_average);
  set_prolongation (s, refine_linear);
  s.refine = refine_linear;
}
#endif
