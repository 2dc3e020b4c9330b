#include "grid/io/colours.h"

#include "grid/io/domain.h"
#include "grid/io/formulas.h"

#include <math.h>
#include <stdint.h>

enum { LAST = TEGU_COLOURS - 1, MIDDLE = LAST / 2 };

static double saturate(double value) {
  return value < 0. ? 0. : value > 1. ? 1. : value;
}

// Each channel is a trapezium whose sides are 32 entries wide.
void tegu_jet(double map[TEGU_COLOURS][3]) {
  for (int entry = 0; entry <= LAST; entry++) {
    const int rise[3] = {entry - 46, entry - 14, entry + 18};
    for (int channel = 0; channel < 3; channel++)
      map[entry][channel] = saturate(fmin(rise[channel], 97 - rise[channel]) / 32.);
  }
}

// Moreland's polar form of CIELAB: magnitude, saturation and hue.
typedef struct {
  double m, s, h;
} Msh;

static void msh_to_rgb(Msh colour, double rgb[3]) {
  static const double white[3] = {0.9505, 1., 1.089};
  static const double to_linear[3][3] = {
      {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
  const double lightness = (colour.m * cos(colour.s) + 16.) / 116.;
  const double chroma = colour.m * sin(colour.s);
  const double root[3] = {lightness + chroma * cos(colour.h) / 500., lightness,
                          lightness - chroma * sin(colour.h) / 200.};
  for (int channel = 0; channel < 3; channel++) {
    double linear = 0.;
    for (int k = 0; k < 3; k++)
      linear += to_linear[channel][k] * white[k] * pow(root[k], 3.);
    rgb[channel] =
        saturate(linear > 0.0031308 ? 1.055 * pow(linear, 1. / 2.4) - 0.055 : 12.92 * linear);
  }
}

// K. Moreland, "Diverging Color Maps for Scientific Visualization" (2009): straight lines in Msh
// from two saturated ends to a light grey, whose hue is spun so that the change looks even. The
// map is known as a table of 33 colours, between which it is linear.
void tegu_cool_warm(double map[TEGU_COLOURS][3]) {
  enum { KNOTS = 33, CENTRE = KNOTS / 2 };
  static const Msh ends[2] = {{80., 1.08, -1.1}, {80., 1.08, 0.5}};
  const double grey = 88.;
  double knots[KNOTS][3];
  for (int knot = 0; knot < KNOTS; knot++) {
    const Msh end = ends[knot > CENTRE];
    const double paleness = 1. - fabs((double)knot - CENTRE) / CENTRE;
    const double spin = end.s * sqrt(grey * grey - end.m * end.m) / (end.m * sin(end.s));
    msh_to_rgb((Msh){end.m + paleness * (grey - end.m), (1. - paleness) * end.s,
                     end.h + paleness * copysign(spin, end.h)},
               knots[knot]);
  }
  for (int entry = 0; entry <= LAST; entry++) {
    const double at = entry * (KNOTS - 1.) / LAST;
    const int knot = entry == LAST ? KNOTS - 2 : (int)at;
    for (int channel = 0; channel < 3; channel++)
      map[entry][channel] =
          knots[knot][channel] + (at - knot) * (knots[knot + 1][channel] - knots[knot][channel]);
  }
}

void tegu_gray(double map[TEGU_COLOURS][3]) {
  for (int entry = 0; entry <= LAST; entry++)
    map[entry][0] = map[entry][1] = map[entry][2] = entry / (double)LAST;
}

void tegu_blue_white_red(double map[TEGU_COLOURS][3]) {
  for (int entry = 0; entry <= LAST; entry++) {
    map[entry][0] = saturate(entry / (double)MIDDLE);
    map[entry][2] = saturate((LAST - entry) / (double)MIDDLE);
    map[entry][1] = fmin(map[entry][0], map[entry][2]);
  }
}

// With a generator of its own, so that drawing a picture leaves the program's noise() alone.
void tegu_random_colours(double map[TEGU_COLOURS][3]) {
  uint64_t state = 1;
  for (int entry = 0; entry <= LAST; entry++)
    for (int channel = 0; channel < 3; channel++) {
      state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
      map[entry][channel] = (double)(state >> 56) / 255.;
    }
}

int tegu_colour(const double *map, double value, double low, double high) {
  typedef double real;
  const real span = high - low;
#define ENTRY(entry, channel) map[3 * (entry) + (channel)]
  TEGU_COLOUR(const int colour, value, low, span, ENTRY)
  return colour;
}
