/**
# Pictures, tables and snapshots

These are the calls that programs make; `docs/output.md` describes their arguments. The work is done
in `grid/io/`. */

#include "utils.h"
#include "grid/io/background.h"
#include "grid/io/io.h"
#include "grid/io/snapshot.h"

#if dimension > 1
# define TEGU_WHOLE_DOMAIN {{X0, Y0}, {X0 + L0, Y0 + L0*Dimensions.y/Dimensions.x}}
#else
# define TEGU_WHOLE_DOMAIN {{X0, Y0}, {X0 + L0, Y0 + L0/Dimensions.x}}
#endif

/**
## Colours */

#define NCMAP 127

typedef void (* Colormap) (double cmap[NCMAP][3]);

typedef struct {
  unsigned char r, g, b;
} Color;

static inline void jet (double cmap[NCMAP][3]) { tegu_jet (cmap); }
static inline void cool_warm (double cmap[NCMAP][3]) { tegu_cool_warm (cmap); }
static inline void gray (double cmap[NCMAP][3]) { tegu_gray (cmap); }
static inline void blue_white_red (double cmap[NCMAP][3]) { tegu_blue_white_red (cmap); }
static inline void randomap (double cmap[NCMAP][3]) { tegu_random_colours (cmap); }

static inline Color colormap_color (double cmap[NCMAP][3], double val, double min, double max)
{
  int rgb = tegu_colour (cmap[0], val, min, max);
  return (Color){rgb >> 16, rgb >> 8 & 255, rgb & 255};
}

/**
## Pictures

Without `min` and `max`, the colours span `spread` standard deviations on each side of the mean, or
all values if `spread` is negative. */

static inline void output_ppm (scalar f, FILE * fp = stdout, int n = N, const char * file = NULL,
                               double min = 0, double max = 0, double spread = 5, double z = 0,
                               bool linear = false, coord box[2] = TEGU_WHOLE_DOMAIN,
                               scalar mask = {-1}, Colormap map = jet, const char * opt = NULL,
                               int fps = 0, FILE * checksum = NULL)
{
  if (fps > 0 && !fp && !file) {
    tegu_skip_picture ("output_ppm: there is no window to show frames in; use file = \"f.mp4\"");
    return;
  }
  TeguPalette palette;
  palette.low = min, palette.high = max;
  if (min == 0 && max == 0) {
    stats whole = statsf (f);
    double mean = whole.volume > 0 ? whole.sum/whole.volume : 0.;
    palette.low = spread < 0 ? whole.min : mean - spread*whole.stddev;
    palette.high = spread < 0 ? whole.max : mean + spread*whole.stddev;
  }
  (map ? map : jet) (palette.map);
  TeguTarget target = {file, opt, fp, checksum};
  tegu_output_ppm (f, mask, n, box, z, linear, &palette, &target);
}

/**
## Tables */

static inline void output_field (scalar * list = all, FILE * fp = stdout, int n = N,
                                 bool linear = false, coord box[2] = TEGU_WHOLE_DOMAIN)
{
  tegu_output_field (list, fp, n, linear, box);
}

static inline void output_matrix (scalar f, FILE * fp = stdout, int n = N, bool linear = false,
                                  const char * file = NULL, coord box[2] = TEGU_WHOLE_DOMAIN)
{
  tegu_output_matrix (f, fp, file, n, linear, box);
}

static inline void output_grd (scalar f, FILE * fp = stdout, double Delta = L0/N,
                               bool linear = false, coord box[2] = TEGU_WHOLE_DOMAIN,
                               scalar mask = {-1})
{
  tegu_output_grd (f, mask, fp, Delta, linear, box);
}

/**
## Snapshots

A file is always replaced in one step, so `unbuffered` changes nothing. */

static inline void dump (const char * file = "dump", scalar * list = all, FILE * fp = NULL,
                         bool unbuffered = false, bool zero = true)
{
  (void) unbuffered;
  tegu_dump (file, list, fp, zero);
}

static inline bool restore (const char * file = "dump", scalar * list = NULL, FILE * fp = NULL)
{
  return tegu_restore (file, list, fp);
}

static inline void output_gfs (FILE * fp = NULL, scalar * list = NULL, const char * file = NULL,
                               bool translate = false)
{
  tegu_output_gfs (list ? list : all, fp || file ? fp : stdout, fp ? NULL : file, translate);
}

/**
Pictures are finished in the background, so a program that goes on to use one has to wait for it. */

#define fopen(...) tegu_fopen (__VA_ARGS__)
#define rename(...) tegu_rename (__VA_ARGS__)

/**
Closing a file reports what could not be written to it. */

#define fclose(stream) tegu_fclose (stream)
