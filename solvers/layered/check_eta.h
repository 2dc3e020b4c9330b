/**
# Checking the implicit surface

The layers should add up to the surface that [implicit.h](implicit.h) has solved for, to within
`TOLERANCE`. They do not where a discharge had to be limited. This header keeps the difference in
`deta`, and warns at each step where it is too large. */

scalar deta[];

event update_eta (i++)
{
  double largest = 0.;
  foreach (reduction(max:largest)) {
    deta[] = tegu_surface_height (point, h) - eta[];
    largest = fmax (largest, fabs (deta[]));
  }
  if (largest > 1.1*TOLERANCE && pid() == 0)
    fprintf (stderr, "tegu: warning: at t = %g the layers miss the surface by %g, "
             "but TOLERANCE is %g\n", t, largest, TOLERANCE);
}
