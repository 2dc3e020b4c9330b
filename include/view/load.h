/**
# Calls from a file

Each macro passes on the script's argument of the same name. */

#define TEGU_TEXT(name, place) name = tegu_script_text (script, #name, place, NULL)
#define TEGU_NUMBER(name, otherwise) name = tegu_script_number (script, #name, -1, otherwise)
#define TEGU_FLOATS(name) name = tegu_script_floats (script, #name, NULL)

#define TEGU_SCRIPT_LINE tegu_file = script->path, tegu_line = script->line
#define TEGU_SCRIPT_PEN(width) TEGU_FLOATS (lc), TEGU_NUMBER (lw, width), TEGU_SCRIPT_LINE
#define TEGU_SCRIPT_PLANE n = tegu_script_coord (script, "n"), TEGU_NUMBER (alpha, 0)
#define TEGU_SCRIPT_BAR map = tegu_script_map (script), TEGU_NUMBER (size, 15),                   \
    pos = tegu_script_floats (script, "pos", lower_left), TEGU_TEXT (label, -1),                  \
    TEGU_NUMBER (lscale, 1), TEGU_NUMBER (horizontal, 0), TEGU_NUMBER (border, 0),                \
    TEGU_NUMBER (mid, 0), TEGU_NUMBER (fsize, 50), TEGU_TEXT (format, -1), TEGU_NUMBER (levels, 50)
#define TEGU_SCRIPT_PAINT TEGU_NUMBER (min, 0), TEGU_NUMBER (max, 0), TEGU_NUMBER (spread, 0),    \
    TEGU_NUMBER (linear, 0), TEGU_FLOATS (fc), TEGU_NUMBER (cbar, 0), TEGU_SCRIPT_BAR,            \
    TEGU_SCRIPT_PEN (1)
#define TEGU_SCRIPT_INTERFACE TEGU_NUMBER (edges, 0), TEGU_NUMBER (larger, 0),                    \
    TEGU_NUMBER (filled, 0), TEGU_TEXT (color, -1), TEGU_SCRIPT_PAINT
#define TEGU_CALLS(name) (strcmp (script->call, name) == 0)

static inline Colormap tegu_colour_map (const char * name)
{
  const char * names[] = {"jet", "cool_warm", "gray", "blue_white_red", "randomap"};
  Colormap maps[] = {jet, cool_warm, gray, blue_white_red, randomap};
  for (int k = 0; k < 5; k++)
    if (strcmp (name, names[k]) == 0)
      return maps[k];
  return NULL;
}

static inline Colormap tegu_script_map (TeguScript * script)
{
  const char * name = tegu_script_text (script, "map", -1, "jet");
  if (!tegu_colour_map (name))
    script->failed = !tegu_view_complain ("there is no colour map '%s'", name);
  return tegu_colour_map (name);
}

static inline bool tegu_obey_view (TeguScript * script)
{
  return view (TEGU_NUMBER (tx, 0), TEGU_NUMBER (ty, 0), TEGU_NUMBER (tz, 0), TEGU_NUMBER (fov, 0),
               TEGU_NUMBER (sx, 1), TEGU_NUMBER (sy, 1), TEGU_NUMBER (sz, 1), TEGU_FLOATS (quat),
               TEGU_NUMBER (width, 800), TEGU_NUMBER (height, 800), TEGU_NUMBER (samples, 4),
               TEGU_NUMBER (theta, 0), TEGU_NUMBER (phi, 0), TEGU_NUMBER (psi, 0), TEGU_FLOATS (bg),
               TEGU_NUMBER (relative, 0), TEGU_NUMBER (near, 0), TEGU_NUMBER (far, 0),
               TEGU_NUMBER (res, 0), TEGU_TEXT (camera, -1), TEGU_NUMBER (cache, 0),
               TEGU_NUMBER (p1x, 0), TEGU_NUMBER (p1y, 0), TEGU_NUMBER (p2x, 0),
               TEGU_NUMBER (p2y, 0), TEGU_SCRIPT_LINE);
}

static inline bool tegu_obey_drawing (TeguScript * script)
{
  float lower_left[2] = {-0.95, -0.95};
  if (TEGU_CALLS ("box"))
    return box (TEGU_NUMBER (notics, 0), TEGU_SCRIPT_PEN (1));
  if (TEGU_CALLS ("cells"))
    return cells (TEGU_SCRIPT_PLANE, TEGU_SCRIPT_PEN (1));
  if (TEGU_CALLS ("squares"))
    return squares (TEGU_TEXT (color, 0), TEGU_TEXT (z, 1), TEGU_SCRIPT_PLANE, TEGU_SCRIPT_PAINT);
  if (TEGU_CALLS ("draw_vof"))
    return draw_vof (TEGU_TEXT (c, 0), TEGU_TEXT (s, 1), TEGU_SCRIPT_INTERFACE);
  if (TEGU_CALLS ("isoline"))
    return isoline (TEGU_TEXT (phi, 0), val = tegu_script_number (script, "val", 1, 0),
                    TEGU_NUMBER (n, 1), TEGU_SCRIPT_INTERFACE);
  if (TEGU_CALLS ("isosurface"))
    return isosurface (TEGU_TEXT (f, 0), v = tegu_script_number (script, "v", 1, 0),
                       TEGU_TEXT (color, -1), TEGU_SCRIPT_PAINT);
  if (TEGU_CALLS ("vectors"))
    return vectors (TEGU_TEXT (u, 0), TEGU_NUMBER (scale, 1), TEGU_NUMBER (level, -1),
                    TEGU_SCRIPT_PLANE, TEGU_SCRIPT_PEN (1));
  if (TEGU_CALLS ("labels"))
    return labels (TEGU_TEXT (f, 0), TEGU_NUMBER (level, -1), TEGU_SCRIPT_PLANE, TEGU_SCRIPT_PEN (1));
  if (TEGU_CALLS ("lines"))
    return lines (TEGU_TEXT (file, 0), TEGU_SCRIPT_PEN (1));
  if (TEGU_CALLS ("draw_string"))
    return draw_string (TEGU_TEXT (str, 0), TEGU_NUMBER (pos, 0), TEGU_NUMBER (size, 40),
                        TEGU_SCRIPT_PEN (1));
  if (TEGU_CALLS ("colorbar"))
    return colorbar (TEGU_NUMBER (min, - HUGE), TEGU_NUMBER (max, HUGE), TEGU_SCRIPT_BAR,
                     TEGU_SCRIPT_PEN (3));
  script->argument_count = 0;
  return tegu_view_complain ("a script cannot make this call");
}

static inline bool tegu_load_script (FILE * fp, const char * file, Array * buf, int nesting)
{
  if (nesting > 16)
    return tegu_view_complain ("scripts load one another without end");
  TeguScript opened, * script = &opened;
  tegu_script_open (script, file, fp, buf ? buf->p : NULL, buf ? buf->len : 0);
  while (tegu_script_next (script)) {
    bool done = true;
    if (TEGU_CALLS ("view"))
      done = tegu_obey_view (script);
    else if (TEGU_CALLS ("clear"))
      clear (TEGU_SCRIPT_LINE);
    else if (TEGU_CALLS ("save"))
      done = save (TEGU_TEXT (file, 0), TEGU_TEXT (format, -1), TEGU_TEXT (opt, -1), TEGU_SCRIPT_LINE);
    else if (TEGU_CALLS ("load"))
      done = tegu_load_script (NULL, tegu_script_text (script, "file", 0, ""), NULL, nesting + 1);
    else if (TEGU_CALLS ("dump"))
      dump (file = tegu_script_text (script, "file", 0, "dump"));
    else if (TEGU_CALLS ("restore")) {
      const char * path = tegu_script_text (script, "file", 0, "dump");
      done = restore (file = path, list = all) ? clear (TEGU_SCRIPT_LINE) :
        tegu_view_complain ("there is no snapshot %s", path);
    }
    else
      done = tegu_obey_drawing (script);
    script->failed = script->failed || !done;
  }
  return tegu_script_close (script);
}

static inline bool load (FILE * fp = NULL, const char * file = NULL, Array * buf = NULL, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("load");
  return tegu_load_script (fp, file, buf, 0);
}
