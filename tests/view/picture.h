// Reads the picture back, so that tests can compare it with geometry.
#include "view.h"

static struct {
  int width, height;
  unsigned char rgb[3*400*400];
} picture;

static inline void look (void)
{
  FILE * stream = tmpfile();
  save (fp = stream);
  rewind (stream);
  assert (fscanf (stream, "P6 %d %d 255", &picture.width, &picture.height) == 2);
  size_t pixels = picture.width*picture.height;
  assert (3*pixels <= sizeof picture.rgb && fgetc (stream) == '\n');
  assert (fread (picture.rgb, 3, pixels, stream) == pixels);
  fclose (stream);
}

// Pixels for a unit length in the plane z = 0, of a domain of unit size.
static inline double magnified (void)
{
  return picture.height/(6.*tan (get_view()->fov*pi/360.));
}

// At a point of that plane, from the middle of the picture.
static inline const unsigned char * pixel_at (double x, double y)
{
  int column = picture.width/2. + x*magnified(), row = picture.height/2. - y*magnified();
  assert (column >= 0 && column < picture.width && row >= 0 && row < picture.height);
  return picture.rgb + 3*(row*picture.width + column);
}

// How much of that plane is covered, on a background of full blue, by things with no blue.
static inline double covered_area (void)
{
  double pixels = 0.;
  for (int k = 0; k < picture.width*picture.height; k++)
    pixels += 1. - picture.rgb[3*k + 2]/255.;
  return pixels/sq (magnified());
}

static inline void expect_near (const char * what, double found, double wanted, double tolerance)
{
  if (fabs (found - wanted) <= tolerance)
    fprintf (stderr, "%s: right\n", what);
  else
    fprintf (stderr, "%s: %g in place of %g\n", what, found, wanted);
}

// Channels run from 0 to 1.
static inline void expect_colour (const char * what, double x, double y,
                                  double red, double green, double blue, double tolerance = 0.02)
{
  const unsigned char * rgb = pixel_at (x, y);
  if (max (fabs (rgb[0]/255. - red), max (fabs (rgb[1]/255. - green), fabs (rgb[2]/255. - blue))) <=
      tolerance)
    fprintf (stderr, "%s: right\n", what);
  else
    fprintf (stderr, "%s: %d %d %d in place of %g %g %g\n", what, rgb[0], rgb[1], rgb[2],
             255*red, 255*green, 255*blue);
}

static inline void expect_grey (const char * what, double x, double y, double grey,
                                double tolerance = 0.02)
{
  expect_colour (what, x, y, grey, grey, grey, tolerance);
}
