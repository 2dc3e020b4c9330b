/**
# Layers of fixed density

This is the buoyancy of [dr.h](dr.h) for layers that each keep their density. The program defines
`double * drho`, the relative excess of density of each layer, from the bed up. */

extern double * drho;

event acceleration (i++)
{
  double excess[nl];
  memcpy (excess, drho, sizeof excess);
  tegu_add_buoyancy (excess[point.l]);
}
