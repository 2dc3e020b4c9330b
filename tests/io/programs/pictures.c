// Draws x + 10 y in the way that the first argument names. The second is a file.
#include "utils.h"

scalar f[], hole[];

static void ramp (double cmap[NCMAP][3])
{
  for (int i = 0; i < NCMAP; i++)
    cmap[i][0] = i/(NCMAP - 1.), cmap[i][1] = 0.5, cmap[i][2] = 0.;
}

static void print_pixels (const char * name)
{
  FILE * fp = fopen (name, "r");
  int width, height;
  assert (fscanf (fp, "P6 %d %d 255", &width, &height) == 2 && getc (fp) == '\n');
  fprintf (stderr, "%d x %d\n", width, height);
  for (int at = 1, byte; (byte = getc (fp)) != EOF; at++)
    fprintf (stderr, at % (3*width) ? "%d " : "%d\n", byte);
  fclose (fp);
}

static void print_pictures (void)
{
  Colormap maps[] = {jet, cool_warm, gray, blue_white_red, ramp};
  for (int m = 0; m < 5; m++) {
    output_ppm (f, file = "a.ppm", n = 4, min = 1., max = 9., map = maps[m]);
    print_pixels ("a.ppm");
  }
  output_ppm (f, file = "a.ppm", n = 5, spread = -1, linear = true, mask = hole, z = 0.3,
              box = {{0.1, 0.2}, {1.2, 0.8}});
  print_pixels ("a.ppm");
  output_ppm (f, file = "a.ppm", n = 2, spread = 1.5, z = 0.9);
  print_pixels ("a.ppm");
}

int main (int argc, char * argv[])
{
  assert (argc > 1);
  init_grid (16);
  foreach()
    f[] = x + 10.*y - z, hole[] = x - 0.3;
  if (!strcmp (argv[1], "pixels"))
    print_pictures();
  else if (!strcmp (argv[1], "stream"))
    output_ppm (f, n = 512);
  else if (!strcmp (argv[1], "empty"))
    output_ppm (f, n = 0);
  else {
    for (int frame = 0; frame < atoi (argv[1]); frame++)
      output_ppm (f, file = argv[2], n = 33, min = frame, max = 12., linear = true,
                  opt = argc > 3 ? argv[3] : NULL);
    fputs ("the run went on\n", stderr);
  }
}
