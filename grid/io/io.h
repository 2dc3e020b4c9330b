// What output.h, vtk.h and input.h call. Under MPI, every rank makes each of these calls.
#ifndef TEGU_GRID_IO_IO_H
#define TEGU_GRID_IO_IO_H

#include "grid/handles.h"
#include "grid/io/colours.h"

#include <stdio.h>

typedef struct {
  double low, high; // the values at the two ends of the map
  double map[TEGU_COLOURS][3];
} TeguPalette;

// Where a picture goes: to `path` if there is one, else to `stream`.
typedef struct {
  const char *path, *options;
  FILE *stream, *checksum;
} TeguTarget;

// `box` holds two corners, and a `mask` with a negative index hides nothing.
void tegu_output_ppm(scalar f, scalar mask, int width, const coord *box, double z, bool linear,
                     const TeguPalette *palette, const TeguTarget *target);
// Gives the notice once, on rank 0, and returns true.
bool tegu_skip_picture(const char *notice);

void tegu_output_field(const scalar *list, FILE *stream, int n, bool linear, const coord *box);
void tegu_output_matrix(scalar f, FILE *stream, const char *path, int n, bool linear,
                        const coord *box);
void tegu_output_grd(scalar f, scalar mask, FILE *stream, double step, bool linear,
                     const coord *box);
void tegu_output_vtk(const scalar *list, int n, FILE *stream, bool linear);
void tegu_output_vti(const scalar *list, const char *path);
void tegu_output_gfs(const scalar *list, FILE *stream, const char *path, bool gerris_names);
void tegu_output_cells(FILE *stream, coord centre, double reach);

void tegu_input_pgm(scalar s, FILE *stream, double x, double y, double width);
// `outside` is the value beyond the raster, or NULL for the raster's own mark of missing data.
void tegu_input_grd(scalar s, FILE *stream, const char *path, const double *outside, bool linear,
                    const bool *wraps, int smoothings);
// Pairs of points on the heap, ended by one whose x is `nodata`.
coord *tegu_input_xy(FILE *stream);

// Replaces the file with the profile so far. `step` and `time` go into its heading.
void tegu_output_profile(const char *path, int step, double time);

#endif
