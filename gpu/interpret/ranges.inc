// The interpreter's points on a uniform grid, after plain.inc. Indices have three dimensions.

typedef struct { tg_report report; tg_range range; TeguJob job; } tg_arguments;

#define tg_blocks tg_args.range.blocks
#define TG_EACH_POINT TG_RANGE(TG_ALONG, tg_args.range)
#define TG_ENTER_POINT                                                                             \
  TG_RANGE_POINT(tg_args.range);                                                                   \
  const int point_level = 0
#define TG_SPANS(part, axis, index) ((index) >= (part)->low[axis] && (index) < (part)->end[axis])
#define TG_HAS_PART(part) (TG_SPANS(part, 0, point_i) && TG_SPANS(part, 1, point_j) && TG_SPANS(part, 2, point_k))

// By TeguAnchor.
TG_INLINE int tg_anchored(int anchor, int index) {
  return anchor == 0 ? index : anchor == 1 ? index >> 1 : anchor == 2 ? index * 2 : 0;
}
#define TG_ELEMENT(slot, i, j, k)                                                                  \
  TG_IN_VIEW(*(slot), tg_anchored((slot)->anchor, point_i) + (i),                                  \
             tg_anchored((slot)->anchor, point_j) + (j), tg_anchored((slot)->anchor, point_k) + (k))
