/**
# Operators that borrowed headers define on trees only

Under `-uniform`, headers taken from a Basilisk see no tree, and leave out operators that programs
name. Tegu's own headers replace each of these macros with the real function.

`fraction_refine()` is made from the geometry that such a `fractions.h` does define. */

static inline void tegu_borrowed_fraction_refine (Point point, scalar c)
{
  coord mycs (Point point, scalar c);
  double rectangle_fraction (coord n, double alpha, coord a, coord b);
  double whole = c[];
  bool cut = whole > 0. && whole < 1.;
  coord n = {0., 0., 0.}, middle = {0., 0., 0.};
  if (cut)
    n = mycs (point, c);
#if dimension == 3
  double plane_alpha (double c, coord n);
  double alpha = cut ? plane_alpha (whole, n) : 0.;
#else
  double line_alpha (double c, coord n);
  double alpha = cut ? line_alpha (whole, n) : 0.;
#endif
  foreach_child() {
    coord mirrored = {0., 0., 0.}, corner = {0.5, 0.5, 0.5};
    foreach_dimension()
      mirrored.x = n.x*child.x;
    c[] = cut ? rectangle_fraction (mirrored, alpha, middle, corner) : whole;
  }
}

#define fraction_refine tegu_borrowed_fraction_refine

/**
The others are replaced by the nearest operator that exists, with a notice. */

typedef void (* TeguTransfer) (Point, scalar);

static inline TeguTransfer tegu_stand_in (const char * wanted, const char * name, TeguTransfer used)
{
  static const char * said[4];
  int at = 0;
  while (said[at] && strcmp (said[at], wanted))
    at++;
  if (!said[at] && pid() == 0)
    tegu_notice ("the borrowed headers define %s on trees only: using %s", wanted, name);
  said[at] = wanted;
  return used;
}

#define TEGU_STAND_IN(wanted, used) tegu_stand_in (wanted, #used, used)
#define vof_concentration_refine TEGU_STAND_IN ("vof_concentration_refine", refine_injection)
#define embed_fraction_refine TEGU_STAND_IN ("embed_fraction_refine", fraction_refine)
#define refine_embed_linear TEGU_STAND_IN ("refine_embed_linear", refine_bilinear)
#define restriction_embed_linear TEGU_STAND_IN ("restriction_embed_linear", restriction_average)
