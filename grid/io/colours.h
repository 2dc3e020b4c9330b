// Colour maps: tables of red, green and blue between 0 and 1, from the lowest value to the highest.
#ifndef TEGU_GRID_IO_COLOURS_H
#define TEGU_GRID_IO_COLOURS_H

enum { TEGU_COLOURS = 127 };

void tegu_jet(double map[TEGU_COLOURS][3]);
void tegu_cool_warm(double map[TEGU_COLOURS][3]);
void tegu_gray(double map[TEGU_COLOURS][3]);
void tegu_blue_white_red(double map[TEGU_COLOURS][3]);
void tegu_random_colours(double map[TEGU_COLOURS][3]);

// 0xRRGGBB, given the first number of a map. `nodata` is black, and what is not a number is brown.
int tegu_colour(const double *map, double value, double low, double high);

#endif
