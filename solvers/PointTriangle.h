/**
# Distances from a point to a segment or a triangle

The distances are squared. All of these may be called in a loop. The macros take three components
in every dimension, and `vecdotproduct()` is the cross product. */

#define vecdot(a, b) ((a).x*(b).x + (a).y*(b).y + (a).z*(b).z)
#define vecdiff(a, b) ((coord){(a).x - (b).x, (a).y - (b).y, (a).z - (b).z})
#define vecdist2(a, b) vecdot (vecdiff (a, b), vecdiff (a, b))
#define vecdotproduct(a, b)                                                             \
  ((coord){(a).y*(b).z - (a).z*(b).y, (a).z*(b).x - (a).x*(b).z, (a).x*(b).y - (a).y*(b).x})

/**
The segment's nearest point is `closest`, which lies `share` of the way from `a` to `b`. */

double PointSegmentDistance (const coord * p, const coord * a, const coord * b, coord * closest,
                             double * share)
{
  coord along = vecdiff (*b, *a), offset = vecdiff (*p, *a);
  double length2 = vecdot (along, along);
  double s = length2 > 0. ? fmax (0., fmin (1., vecdot (offset, along)/length2)) : 0.;
  *share = s;
  *closest = (coord){a->x + s*along.x, a->y + s*along.y, a->z + s*along.z};
  return vecdist2 (*p, *closest);
}

/**
The triangle's nearest point is $a + s (b - a) + t (c - a)$. It is the foot of the perpendicular from
`p` if that lies inside, and otherwise on an edge. */

double PointTriangleDistance (const coord * p, const coord * a, const coord * b, const coord * c,
                              double * s, double * t)
{
  coord ab = vecdiff (*b, *a), ac = vecdiff (*c, *a), ap = vecdiff (*p, *a);
  coord normal = vecdotproduct (ab, ac);
  double area2 = vecdot (normal, normal);
  if (area2 > 0.) {
    coord facing_b = vecdotproduct (ap, ac), facing_c = vecdotproduct (ab, ap);
    *s = vecdot (facing_b, normal)/area2, *t = vecdot (facing_c, normal)/area2;
    if (*s >= 0. && *t >= 0. && *s + *t <= 1.)
      return sq (vecdot (ap, normal))/area2;
  }
  coord closest;
  double on_ab, on_ac, on_bc;
  double to_ab = PointSegmentDistance (p, a, b, &closest, &on_ab);
  double to_ac = PointSegmentDistance (p, a, c, &closest, &on_ac);
  double to_bc = PointSegmentDistance (p, b, c, &closest, &on_bc);
  double least = fmin (to_ab, fmin (to_ac, to_bc));
  *s = least == to_ab ? on_ab : least == to_ac ? 0. : 1. - on_bc;
  *t = least == to_ab ? 0. : least == to_ac ? on_ac : on_bc;
  return least;
}

/**
These give the sign of [distance.h](distance.h): 1 to the right of a segment in the plane, or behind
a triangle that is anticlockwise from the front, and otherwise -1. */

int PointSegmentOrientation (const coord * p, const coord * a, const coord * b)
{
  return (b->y - a->y)*(p->x - a->x) > (b->x - a->x)*(p->y - a->y) ? 1 : -1;
}

int PointTriangleOrientation (const coord * p, const coord * a, const coord * b, const coord * c)
{
  coord ab = vecdiff (*b, *a), ac = vecdiff (*c, *a), ap = vecdiff (*p, *a);
  coord normal = vecdotproduct (ab, ac);
  return vecdot (ap, normal) < 0. ? 1 : -1;
}
