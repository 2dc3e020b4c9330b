/**
# Cells along a segment

Clips the line `from + a*direction`, for `a` between 0 and `length`, to a square cell. Returns
2 if a piece is left, and puts its ends in `piece`: first those on the cell's left and right sides,
then those on its bottom and top. */

static inline int tegu_clip_segment (coord from, coord direction, double length,
                                     coord centre, double half, coord piece[2])
{
  int found = 0;
  for (int side = 0; side < 4 && found < 2; side++) {
    bool upright = side < 2;
    double rate = upright ? direction.x : direction.y, edge = side % 2 ? half : - half;
    if (rate == 0.)
      continue;
    double a = (upright ? centre.x + edge - from.x : centre.y + edge - from.y)/rate;
    double miss = upright ? from.y + a*direction.y - centre.y : from.x + a*direction.x - centre.x;
    double kept = clamp (a, 0., length);
    coord tip = {from.x + kept*direction.x, from.y + kept*direction.y, 0.};
    if (fabs (miss) <= half &&
        (kept == a || (fabs (tip.x - centre.x) <= half && fabs (tip.y - centre.y) <= half)))
      piece[found++] = tip;
  }
  return found;
}

/**
Visits the cells that the segment from `ends[0]` to `ends[1]` crosses; `piece` is declared as its
part in each. The direction is tilted by a millionth, so that a segment along a grid line belongs to
one row of cells. */

macro foreach_segment (coord ends[2], coord piece[2], Reduce reductions = None)
{
  {
    coord tegu_from = ends[0], tegu_way = {ends[1].x - ends[0].x, ends[1].y - ends[0].y, 0.};
    double tegu_length = sqrt (sq(tegu_way.x) + sq(tegu_way.y));
    if (tegu_length > 0.) {
      tegu_way.x = tegu_way.x/tegu_length + 1e-6, tegu_way.y = tegu_way.y/tegu_length - 1.5e-6;
      foreach (reductions) {
        coord piece[2], tegu_centre = {x, y, 0.};
        int _n = tegu_clip_segment (tegu_from, tegu_way, tegu_length, tegu_centre,
                                    Delta_x/2., piece);
        if (_n == 2)
          {...}
      }
    }
  }
}
