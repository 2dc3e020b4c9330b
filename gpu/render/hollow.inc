// After the preludes, for tiles that leave the box `inside` them to another launch. Blocks are
// numbered through one slab for each axis. A slab lies outside the box along that axis, and inside
// it along the earlier ones.

TG_INLINE int tg_slab_extent(int slab, int axis, const int tiles[3], const int inside[3][2]) {
  const int inner = inside[axis][1] - inside[axis][0];
  return axis < slab ? inner : axis == slab ? tiles[axis] - inner : tiles[axis];
}

TG_INLINE void tg_find_tile(int tile[3], unsigned block, const int tiles[3], const int inside[3][2]) {
  int slab = 0;
  TEGU_UNROLL for (int earlier = 0; earlier < TG_DIMENSION - 1; earlier++) {
    unsigned size = 1;
    TEGU_UNROLL for (int axis = 0; axis < TG_DIMENSION; axis++)
      size *= tg_slab_extent(earlier, axis, tiles, inside);
    if (slab == earlier && block >= size)
      block -= size, slab++;
  }
  TEGU_UNROLL for (int axis = TG_DIMENSION - 1; axis >= 0; axis--) {
    const unsigned extent = tg_slab_extent(slab, axis, tiles, inside);
    const int place = axis ? block % extent : block, first = inside[axis][0];
    block /= extent;
    tile[axis] = axis < slab                      ? first + place
                 : axis == slab && place >= first ? inside[axis][1] + place - first
                                                  : place;
  }
}

#define TG_FIND_TILE                                                                               \
  int tg_tile[3];                                                                                  \
  tg_find_tile(tg_tile, TG_BLOCK(0), tg_args.tiles, tg_args.inside)
// The same kernel also runs the inside, or the whole level: see TeguTileHeader.
#define TG_FIND_TILE_OF_PART                                                                       \
  int tg_tile[3];                                                                                  \
  if (tg_args.inside[0][1])                                                                        \
    tg_find_tile(tg_tile, TG_BLOCK(0), tg_args.tiles, tg_args.inside);                             \
  else                                                                                             \
    TEGU_UNROLL for (int tg_n = 0; tg_n < TG_DIMENSION; tg_n++)                                    \
      tg_tile[tg_n] = tg_args.inside[tg_n][0] + TG_BLOCK((TG_DIMENSION - 1 - tg_n))
#undef TG_TILE
#define TG_TILE(axis) tg_tile[axis]
