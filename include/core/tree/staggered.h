/**
# Faces and vertices between the levels of a tree

## Faces

The fine faces on one of the three planes across a cell, counted from its low side. `value` is at the
middle of the plane, and each slope is the change from there to the centre of a fine face. */

foreach_dimension()
static inline void tegu_spread_on_plane_x (Point point, scalar s, int plane, double value,
                                           double slope, double other_slope)
{
  for (int j = 0; j < (dimension > 1 ? 2 : 1); j++)
    for (int k = 0; k < (dimension > 2 ? 2 : 1); k++) {
      double fine_value = dimension > 1 ? value + (2*j - 1)*slope : value;
      fine(s,plane,j,k) = dimension > 2 ? fine_value + (2*k - 1)*other_slope : fine_value;
    }
}

/**
The change of a face field across the low (0) or high (1) face, along each tangent. */

#if dimension > 1
# define tegu_change_along_y(s, side) (s[side,1] - s[side,-1])
#else
# define tegu_change_along_y(s, side) 0.
#endif
#if dimension > 2
# define tegu_change_along_z(s, side) (s[side,0,1] - s[side,0,-1])
#else
# define tegu_change_along_z(s, side) 0.
#endif

/**
A refined neighbour keeps its own fine faces. */

foreach_dimension()
static void refine_face_x (Point point, scalar s)
{
  foreach_blockf (s) {
    for (int side = 0; side < 2; side++) {
      Point across = neighborp(2*side - 1);
      if (!is_refined (across) && (side == 0 || across.neighbors) &&
          (tegu_inner (cell) || tegu_inner (across)))
        tegu_spread_on_plane_x (point, s, 2*side, s[side], tegu_change_along_y (s, side)/8.,
                                tegu_change_along_z (s, side)/8.);
    }
    if (tegu_inner (cell))
      tegu_spread_on_plane_x (point, s, 1, (s[] + s[1])/2.,
                              (tegu_change_along_y (s, 0) + tegu_change_along_y (s, 1))/16.,
                              (tegu_change_along_z (s, 0) + tegu_change_along_z (s, 1))/16.);
  }
}

static void refine_face (Point point, scalar s)
{
  vector v = s.v;
  foreach_dimension()
    v.x.prolongation (point, v.x);
}

/**
The children's divergences are removed by the gradient of a potential, one value a child, which acts
on the faces between them. One child keeps the sum, which is the parent's divergence. The children
form a square or a cube, on which the inverse of the Laplacian depends only on the number of
directions in which two children differ. */

static inline double tegu_inverse_laplacian (int one, int other)
{
  int differ = one ^ other, distance = (differ & 1) + (differ >> 1 & 1) + (differ >> 2);
  if (dimension == 2)
    return distance == 0 ? 1./2. : distance == 1 ? 1./8. : 0.;
  return distance == 0 ? 5./12. : distance == 1 ? 1./8. : distance == 2 ? 1./24. : 0.;
}

static inline void refine_face_solenoidal (Point point, scalar s)
{
  refine_face (point, s);
  if (dimension == 1 || !tegu_inner (cell))
    return;
  enum { CHILDREN = 1 << dimension, KEEPER = dimension == 2 };
  vector v = s.v;
  double excess[CHILDREN], potential[CHILDREN], others = 0.;
  int n = 0;
  foreach_child() {
    excess[n] = 0.;
    foreach_dimension()
      excess[n] += v.x[1] - v.x[];
    others += n == KEEPER ? 0. : excess[n];
    n++;
  }
  excess[KEEPER] = - others;
  for (n = 0; n < CHILDREN; n++) {
    potential[n] = 0.;
    for (int m = 0; m < CHILDREN; m++)
      potential[n] += tegu_inverse_laplacian (n, m)*excess[m];
  }
  const ivec stride = avector (CHILDREN/2, CHILDREN/4, CHILDREN/8);
  n = 0;
  foreach_child() {
    foreach_dimension()
      if (n & stride.x)
        v.x[] += potential[n] - potential[n - stride.x];
    n++;
  }
}

/**
Where a leaf meets a finer level, its face takes the mean of the fine faces on it. */

static void tegu_join_faces (const scalar * components)
{
  for (scalar s in components)
    foreach_dimension()
      if (s.v.x.i == s.i)
        tegu_foreach_in (TEGU_SET_BORDERING, 0, TEGU_TREE_LEVELS)
          foreach_blockf (s) {
            if (is_refined (neighbor(-1)))
              s[] = tegu_face_mean_x (point, s, 0);
            if (is_refined (neighbor(1)))
              s[1] = tegu_face_mean_x (point, s, 1);
          }
  if (tegu_shallowest_leaf() == 0)
    tegu_copy_images (components);
}

/**
## Vertices

Each fine vertex of the cell takes the mean of the nearest coarse ones. */

static inline void prolongation_vertex (Point point, scalar s)
{
  foreach_blockf (s)
    for (int i = 0; i < 3; i++)
      for (int j = 0; j < (dimension > 1 ? 3 : 1); j++)
        for (int k = 0; k < (dimension > 2 ? 3 : 1); k++) {
          double sum = 0.;
          for (int c = k/2; c <= (k + 1)/2; c++)
            for (int b = j/2; b <= (j + 1)/2; b++)
              for (int a = i/2; a <= (i + 1)/2; a++)
                sum += s[a,b,c];
          fine(s,i,j,k) = sum/((1 + i % 2)*(1 + j % 2)*(1 + k % 2));
        }
}

/**
Whether any of the $2^d$ cells around the vertex is refined, or is a halo. */

static inline bool tegu_vertex_touches (Point point, bool refined)
{
  bool found = false;
  for (int n = 0; n < 1 << dimension; n++) {
    Point around = neighborp(- (n & 1), - (n >> 1 & 1), - (n >> 2));
    found = found || (refined ? is_refined (around) : is_prolongation (around));
  }
  return found;
}

/**
A hanging vertex lies in the middle of an edge or a face of a coarser leaf, along the axes on which
its index is odd. It takes the mean of the ends or corners. */

static inline double tegu_hanging_value (Point point, scalar s)
{
  const int odd_i = point.i & 1, odd_j = dimension > 1 && point.j & 1;
  const int odd_k = dimension > 2 && point.k & 1;
  double sum = 0.;
  bool is_whole = true;
  for (int n = 0; n < 1 << dimension; n++) {
    int i = n & 1 ? odd_i : - odd_i, j = n & 2 ? odd_j : - odd_j, k = n & 4 ? odd_k : - odd_k;
    NOT_UNUSED (j), NOT_UNUSED (k);
    if ((odd_i || !(n & 1)) && (odd_j || !(n & 2)) && (odd_k || !(n & 4))) {
      is_whole = is_whole && is_vertex (neighbor(i,j,k));
      sum += s[i,j,k];
    }
  }
  return is_whole ? sum/(1 << (odd_i + odd_j + odd_k)) : nodata;
}

static inline void tegu_join_vertex (Point point, scalar s)
{
  const int odd = (point.i & 1) + (dimension > 1 && point.j & 1) + (dimension > 2 && point.k & 1);
  foreach_blockf (s)
    if (tegu_vertex_touches (point, true))
      s[] = is_vertex (child(0)) ? fine(s) : nodata;
    else if (odd > 0 && odd < dimension && tegu_vertex_touches (point, false))
      s[] = tegu_hanging_value (point, s);
}

/**
Makes the vertices that are stored on two levels agree. */

static void tegu_join_vertices (const scalar * list)
{
  for (int set = TEGU_SET_LEAVES; set <= TEGU_SET_OUTER; set += TEGU_SET_OUTER)
    for (scalar s in list)
      if (s.restriction == restriction_vertex)
        tegu_foreach_in (set, 0, TEGU_TREE_LEVELS)
          tegu_join_vertex (point, s);
}
