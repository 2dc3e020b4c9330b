// Interpolation and colouring, each written once: as C for the host, and as a kernel's text.
// `real` is the type to compute in. There are no floating literals, which would be doubles.
#ifndef TEGU_GRID_IO_FORMULAS_H
#define TEGU_GRID_IO_FORMULAS_H

#define TEGU_AS_TEXT(...) TEGU_QUOTED(__VA_ARGS__)
#define TEGU_QUOTED(...) #__VA_ARGS__

#define TEGU_BILINEAR(AT, k)                                                                       \
  ((AT(i, j, k) * (1 - wx) + AT(i + a, j, k) * wx) * (1 - wy) +                                    \
   (AT(i, j + b, k) * (1 - wx) + AT(i + a, j + b, k) * wx) * wy)

// The value at (fx, fy, fz) cells from the stored value AT(i, j, k). Those six names are in scope.
#define TEGU_INTERPOLATE(result, AT)                                                               \
  const int a = (fx > 0) - (fx < 0), b = (fy > 0) - (fy < 0), c = (fz > 0) - (fz < 0);             \
  const real wx = fx * (real)a, wy = fy * (real)b, wz = fz * (real)c;                              \
  real value = a || b ? TEGU_BILINEAR(AT, k) : AT(i, j, k);                                        \
  if (c)                                                                                           \
    value = value * (1 - wz) + TEGU_BILINEAR(AT, k + c) * wz;                                      \
  result = value;

// The colour 0xRRGGBB of `value`, on a MAP(entry, channel) whose entries 0 to 126 go from `low` to
// low + span. No data is black, and what is not a number is brown.
#define TEGU_COLOUR(result, value, low, span, MAP)                                                 \
  int rgb = 0;                                                                                     \
  if (value != (real)TEGU_NODATA) {                                                                \
    const real place = span != 0 ? (value - low) / span : 0;                                       \
    if (place != place || value != value)                                                          \
      rgb = 0x63372b;                                                                              \
    else {                                                                                         \
      const real at = place <= 0 ? 0 : place >= 1 ? 126 : place * 126;                             \
      const int entry = at < 126 ? (int)at : 125;                                                  \
      const real share = at - (real)entry;                                                         \
      for (int channel = 0; channel < 3; channel++) {                                              \
        const real below = MAP(entry, channel), above = MAP(entry + 1, channel);                   \
        const int byte = (int)(255 * (below + (above - below) * share));                           \
        rgb = rgb * 256 + (byte < 0 ? 0 : byte > 255 ? 255 : byte);                                \
      }                                                                                            \
    }                                                                                              \
  }                                                                                                \
  result = rgb;

#endif
