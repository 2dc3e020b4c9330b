/**
# Fields that exist on an interface only

They are `nodata` elsewhere, so their means are taken over the cells that have a value. */

#include "stencils.h"

typedef struct {
  double sum;
  int count;
} TeguKnownValues;

static inline void tegu_note_if_known (TeguKnownValues * known, double value)
{
  if (value < nodata)
    known->sum += value, known->count++;
}

static inline double tegu_known_mean (TeguKnownValues known)
{
  return known.count ? known.sum/known.count : nodata;
}

static inline double tegu_mean_of_known (Point point, scalar s)
{
  TeguKnownValues known = {0., 0};
  foreach_neighbor (1)
    tegu_note_if_known (&known, s[]);
  return tegu_known_mean (known);
}

#if TREE
static void curvature_restriction (Point point, scalar s)
{
  TeguKnownValues known = {0., 0};
  foreach_child()
    tegu_note_if_known (&known, s[]);
  s[] = tegu_known_mean (known);
}

// A child looks at the coarse cells that share its outer corner.
static void curvature_prolongation (Point point, scalar s)
{
  foreach_child() {
    TeguKnownValues known = {0., 0};
    for (int corner = 0; corner < 1 << dimension; corner++)
      tegu_note_if_known (&known,
                          coarse(s, tegu_outwards (corner & 1, corner >> 1 & 1, corner >> 2)));
    s[] = tegu_known_mean (known);
  }
}
#endif

static inline void tegu_keep_on_interface (scalar s)
{
#if TREE
  s.restriction = curvature_restriction;
  s.prolongation = s.refine = curvature_prolongation;
#else
  NOT_UNUSED (s);
#endif
}
