/**
# The faces of solids, between the levels of a tree

A parent has three layers of fine faces across x: `i` is 0 on its low side, 1 in its middle and 2 on
its high side. `j` and `k` are 0 or 1, and number the faces of a layer. */

#define TEGU_FINE_FACES (1 << (dimension - 1))

/**
## Open parts

The open part of a fine face, where the parent's plane cuts that layer. */

foreach_dimension()
static inline double tegu_cut_fine_face_x (coord n, double alpha, int i, int j, int k)
{
  coord along = {0., 0., 0.};
  double shifted = 2.*alpha - (i - 1)*n.x - (j - 0.5)*n.y;
  along.y = n.y;
#if dimension == 3
  shifted -= (k - 0.5)*n.z;
  along.z = n.z;
#else
  NOT_UNUSED (k);
#endif
  return plane_volume (along, shifted);
}

/**
In 2D, the two halves of a cut side keep its open length, which lies at the end where the cells on
either side show fluid. In 3D they follow the plane. */

foreach_dimension()
static inline double tegu_split_side_x (Point point, coord n, double alpha, int way, int j, int k)
{
  double open = fs.x[way > 0];
  if (!tegu_is_cut (cs[]) || !tegu_is_cut (open))
    return open;
#if dimension == 2
  NOT_UNUSED (n), NOT_UNUSED (alpha), NOT_UNUSED (k);
  bool low_end = fmin (fs.y[0,1], fs.y[way,1]) <= 0. || fmax (fs.y[], fs.y[way]) >= 1.;
  return low_end == (j == 0) ? fmin (2.*open, 1.) : fmax (2.*open - 1., 0.);
#else
  return tegu_cut_fine_face_x (n, alpha, way + 1, j, k);
#endif
}

foreach_dimension()
static inline bool tegu_neighbour_splits_x (Point point, int way)
{
  bool splits = false;
  foreach_child()
    if (child.x == way)
      splits = is_active (neighbor(way)) && !is_boundary (neighbor(way));
  return splits;
}

/**
A face beside a solid child is closed, even if it belongs to a finer neighbour. A neighbour that
splits at the same time has its solid children closed in too. */

foreach_dimension()
static inline void tegu_refine_open_side_x (Point point, scalar s, coord n, double alpha, int way)
{
  bool sets = tegu_sets_fine_faces_x (point, way), finer = is_refined (neighbor(way));
  bool both = sets && tegu_neighbour_splits_x (point, way) && tegu_is_cut (cs[way]);
  for (int part = 0; part < TEGU_FINE_FACES; part++) {
    int j = part & 1, k = part >> 1;
    bool closed = tegu_is_cut (cs[]) && fine(cs,way > 0,j,k) == 0.;
    if (both)
      closed = closed || fine(cs,way > 0 ? 2 : -1,j,k) == 0.;
    if (sets)
      fine(s,way + 1,j,k) = closed ? 0. : tegu_split_side_x (point, n, alpha, way, j, k);
    else if (finer && closed)
      fine(s,way + 1,j,k) = 0.;
  }
}

foreach_dimension()
static void embed_face_fraction_refine_x (Point point, scalar s)
{
  bool cut = tegu_is_cut (cs[]);
  coord n = facet_normal (point, cs, fs);
  double alpha = cut ? plane_alpha (cs[], n) : 0.;
  for (int part = 0; part < TEGU_FINE_FACES; part++) {
    int j = part & 1, k = part >> 1;
    bool closed = dimension == 3 && (fine(cs,0,j,k) == 0. || fine(cs,1,j,k) == 0.);
    fine(s,1,j,k) = !cut ? cs[] : closed ? 0. : tegu_cut_fine_face_x (n, alpha, 1, j, k);
  }
  tegu_refine_open_side_x (point, s, n, alpha, -1);
  tegu_refine_open_side_x (point, s, n, alpha, 1);
}

/**
## Fluxes

A flux is a velocity times an open area. The velocity is interpolated, and the fine area applied. In
the middle layer it comes from the sums over the parent's two sides. */

typedef struct {
  double flux, area;
} TeguPassage;

foreach_dimension()
static inline TeguPassage tegu_passage_x (Point point, scalar s, int i, int j, int k)
{
  NOT_UNUSED (k);
  int low = i/2, high = (i + 1)/2;
  TeguPassage through = {s[low,j,k] + s[high,j,k], fs.x[low,j,k] + fs.x[high,j,k]};
  return through;
}

// The change of velocity over a quarter of a cell along (j, k). A cut side gets none.
foreach_dimension()
static inline double tegu_passage_rise_x (Point point, scalar s, int i, int j, int k)
{
  TeguPassage before = tegu_passage_x (point, s, i, - j, - k);
  TeguPassage after = tegu_passage_x (point, s, i, j, k);
  bool smooth = (i == 1 || fs.x[i/2] >= 1.) && before.area != 0. && after.area != 0.;
  return smooth ? (after.flux/after.area - before.flux/before.area)/8. : 0.;
}

// Two cells that share a side write the same values to it.
foreach_dimension()
static inline void refine_embed_face_x (Point point, scalar s)
{
  for (int i = 0; i <= 2; i++)
    if (neighbor(i - 1).neighbors) {
      TeguPassage own = tegu_passage_x (point, s, i, 0, 0);
      double sideways = tegu_passage_rise_x (point, s, i, 1, 0);
      double upwards = dimension == 3 ? tegu_passage_rise_x (point, s, i, 0, dimension - 2) : 0.;
      for (int part = 0; part < TEGU_FINE_FACES; part++) {
        int j = part & 1, k = part >> 1;
        double rise = (2*j - 1)*sideways + (2*k - 1)*upwards;
        fine(s,i,j,k) = own.area != 0. ? fine(fs.x,i,j,k)*(own.flux/own.area + rise) : 0.;
      }
    }
}
