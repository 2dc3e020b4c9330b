// tegu view: lists a snapshot, or turns the options into calls of view.h and has a small program
// make them. That program is always the same, and gets the calls as an argument.
#include "cli/commands.h"
#include "cli/survey.h"
#include "cli/system.h"
#include "grid/view/camera.h"
#include "grid/view/complaints.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char program[] = "#include \"view.h\"\n"
                              "int main (int argc, char ** argv)\n"
                              "{\n"
                              "  Array calls = {0};\n"
                              "  calls.p = argv[2], calls.len = strlen (argv[2]);\n"
                              "  restore (argv[1], list = all);\n"
                              "  if (!load (buf = &calls))\n"
                              "    return 1;\n"
                              "  return !save (argv[3]);\n"
                              "}\n";

typedef struct {
  const char *path, *output, *field, *interface, *calls, *map, *camera;
  bool cells, has_slice, has_look; // the last: an option was given that only a picture can use
  double range[2], place;
  int axis, size[2];
} Request;

// ---- The command line ---------------------------------------------------------------------------

static bool read_pair(const char *text, char separator, double pair[2]) {
  char *end;
  pair[0] = strtod(text, &end);
  if (end == text || *end != separator)
    return false;
  pair[1] = strtod(text = end + 1, &end);
  return end != text && !*end && isfinite(pair[0] - pair[1]);
}

static bool read_size(const char *text, Request *request) {
  double sides[2];
  const bool good = read_pair(text, 'x', sides) && fmin(sides[0], sides[1]) >= 1 &&
                    fmax(sides[0], sides[1]) <= TEGU_MOST_PIXELS;
  for (int axis = 0; good && axis < 2; axis++)
    request->size[axis] = (int)sides[axis];
  return good || complain("--size takes pixels up to %d, as in 1920x1080, not '%s'",
                          TEGU_MOST_PIXELS, text);
}

static bool read_slice(const char *text, Request *request) {
  char *end = NULL;
  request->has_slice = true, request->axis = text[0] - 'x';
  if (request->axis >= 0 && request->axis < 3 && text[1] == '=')
    request->place = strtod(text + 2, &end);
  return (end && end != text + 2 && !*end && isfinite(request->place)) ||
         complain("--slice takes a plane, as in z=0.5, not '%s'", text);
}

static bool read_option(int letter, const char *value, Request *request) {
  const char **texts[] = {&request->output, &request->field, &request->interface,
                          &request->calls,  &request->map,   &request->camera};
  static const char text_letters[] = "ofiCma";
  request->has_look = true;
  switch (letter) {
  case 'c':
    return request->cells = true;
  case 'r':
    return read_pair(value, ',', request->range) ||
           complain("--range takes two numbers, as in -1,1, not '%s'", value);
  case 's':
    return read_size(value, request);
  case 'p':
    return read_slice(value, request);
  default:
    return (*texts[strchr(text_letters, letter) - text_letters] = value) != NULL;
  }
}

static bool draws(const Request *request) {
  return request->field || request->interface || request->cells || request->calls;
}

static bool read_request(int argc, char **argv, Request *request) {
  static const struct option options[] = {
      {"field", required_argument, NULL, 'f'},  {"interface", required_argument, NULL, 'i'},
      {"cells", no_argument, NULL, 'c'},        {"calls", required_argument, NULL, 'C'},
      {"range", required_argument, NULL, 'r'},  {"map", required_argument, NULL, 'm'},
      {"slice", required_argument, NULL, 'p'},  {"size", required_argument, NULL, 's'},
      {"camera", required_argument, NULL, 'a'}, {0}};
  for (int letter; (letter = getopt_long(argc, argv, ":o:", options, NULL)) != -1;) {
    if (letter == '?' || letter == ':')
      return complain("%s %s; 'tegu view --help' lists the options", argv[optind - 1],
                      letter == '?' ? "is no option" : "needs a value");
    if (!read_option(letter, optarg, request))
      return false;
  }
  if (optind != argc - 1)
    return complain("name one snapshot, as in: tegu view dump");
  request->path = argv[optind];
  return draws(request) || !request->has_look ||
         complain("say what to draw, with --field, --interface, --cells or --calls");
}

// ---- The calls ----------------------------------------------------------------------------------

static void add_string(TeguText *calls, const char *before, const char *text) {
  tegu_text_add(calls, "%s\"", before);
  for (; *text; text++)
    tegu_text_add(calls, "%s%c", strchr("\"\\\n", *text) ? "\\" : "", *text == '\n' ? 'n' : *text);
  tegu_text_add(calls, "\"");
}

// The corners of the domain, seen from the camera: their middle, and the tangent of half the angle
// of view that holds them in the left part of the picture, from `distance`.
static double fit_domain(const TeguSnapshot *snapshot, const bview *camera, double aspect,
                         double middle[3], double *distance) {
  const TeguTransform placement = tegu_camera_placement(camera, snapshot->size);
  double corners[8][3], tangent = 0;
  for (int corner = 0; corner < 8; corner++) {
    double at[3];
    for (int axis = 0; axis < 3; axis++)
      at[axis] = (axis < snapshot->dimensions ? snapshot->origin[axis] : 0) +
                 (corner >> axis & 1) * snapshot_span(snapshot, axis);
    for (int axis = 0; axis < 3; axis++)
      corners[corner][axis] = tegu_row_times_point(placement.at[axis], at);
  }
  *distance = 0;
  for (int axis = 0; axis < 3; axis++) {
    middle[axis] = (corners[0][axis] + corners[7][axis]) / 2;
    *distance = fmax(*distance, 4 * snapshot_span(snapshot, axis) / snapshot->size);
  }
  for (int corner = 0; corner < 8; corner++) {
    const double *at = corners[corner];
    tangent = fmax(tangent, fmax(fabs(at[0] - middle[0]) / aspect, fabs(at[1] - middle[1])) /
                                (*distance + middle[2] - at[2]));
  }
  return tangent;
}

static bool add_camera(TeguText *calls, const Request *request, const TeguSnapshot *snapshot) {
  const char *name = request->camera             ? request->camera
                     : snapshot->dimensions == 3 ? "iso"
                                                 : "front";
  bview camera = *tegu_camera();
  camera.near = 1, camera.far = 2; // so that nothing is shifted
  tegu_view_call("--camera", NULL, 0);
  if (!tegu_use_named_camera(&camera, name))
    return false;
  const double aspect = (double)request->size[0] / request->size[1];
  const double for_bar = request->field ? 0.2 : 0, margin = snapshot->dimensions == 2 ? 1.3 : 1.1;
  double middle[3], distance;
  const double tangent =
      margin * fit_domain(snapshot, &camera, (1 - for_bar) * aspect, middle, &distance);
  add_string(calls, "view (camera = ", name);
  tegu_text_add(calls,
                ", width = %d, height = %d, bg = {1,1,1}, fov = %.9g, tx = %.9g, ty = %.9g, "
                "tz = %.9g, near = %.9g, far = %.9g); ",
                request->size[0], request->size[1], atan(tangent) * 360 / M_PI,
                -middle[0] - 0.7 * for_bar * aspect * tangent * distance, -middle[1],
                -middle[2] - distance, distance / 10, 2 * distance);
  return true;
}

static void add_plane(TeguText *calls, const Request *request, const TeguSnapshot *snapshot) {
  const double middle = snapshot->origin[2] + snapshot_span(snapshot, 2) / 2;
  tegu_text_add(calls, "n = {%d,%d,%d}, alpha = %.17g);", request->axis == 0, request->axis == 1,
                request->axis == 2, request->has_slice ? request->place : middle);
}

static void add_drawings(TeguText *calls, const Request *request, const TeguSnapshot *snapshot) {
  tegu_text_add(calls, "%s\n", request->calls ? request->calls : "");
  if (request->interface) {
    add_string(calls, "draw_vof (", request->interface);
    tegu_text_add(calls, ", lw = 2, fc = {0.6,0.8,1});");
  }
  if (request->cells) {
    tegu_text_add(calls, "cells (lw = 0.5, ");
    add_plane(calls, request, snapshot);
  }
  if (request->field) {
    add_string(calls, "squares (", request->field);
    add_string(calls, ", map = ", request->map ? request->map : "jet");
    add_string(calls, ", label = ", strlen(request->field) <= 12 ? request->field : "");
    tegu_text_add(calls,
                  ", min = %.17g, max = %.17g, spread = -1, cbar = true, pos = {0.64,-0.25}, "
                  "size = 16, fsize = 80, format = \"%%.3g\", mid = true, border = true, ",
                  request->range[0], request->range[1]);
    add_plane(calls, request, snapshot);
  }
  tegu_text_add(calls, "box (notics = %d);", snapshot->dimensions == 3);
}

// ---- The program --------------------------------------------------------------------------------

static bool compile_and_run(const Request *request, const TeguSnapshot *snapshot,
                            const char *calls) {
  StringList words = {0}, command = {0};
  const char *folder = scratch_folder();
  string_list_add(&words, "cc");
  string_list_addf(&words, "%s/view.c", folder);
  string_list_addf(&words, "-Ddimension=%d", snapshot->dimensions);
  if (snapshot->uniform)
    string_list_add(&words, snapshot->dimensions == 3 ? "-grid=multigrid3D" : "-grid=multigrid");
  string_list_add(&words, snapshot->available > 50000000 ? "-O1" : "-O0");
  string_list_add(&words, "-o");
  string_list_addf(&words, "%s/view", folder);
  string_list_addf(&command, "%s/view", folder);
  string_list_add(&command, request->path);
  string_list_add(&command, calls);
  string_list_addf(&command, "%s%s", request->output ? request->output : request->path,
                   request->output ? "" : ".png");
  const bool done = write_file(words.items[1], program, strlen(program)) &&
                    cc_command((int)words.count, words.items) == EXIT_SUCCESS &&
                    run_command(&command);
  string_list_release(&words);
  string_list_release(&command);
  return done;
}

static bool draw_snapshot(const Request *request, const TeguSnapshot *snapshot) {
  if (snapshot->dimensions == 1)
    return complain("%s has one dimension, which cannot be drawn", request->path);
  if (request->has_slice && snapshot->dimensions == 2)
    return complain("%s has two dimensions, so it has no --slice", request->path);
  TeguText calls = {0};
  bool done = scratch_folder() && add_camera(&calls, request, snapshot);
  if (done) {
    add_drawings(&calls, request, snapshot);
    done = compile_and_run(request, snapshot, calls.chars);
  }
  free(calls.chars);
  return done;
}

int view_command(int argc, char **argv) {
  Request request = {.axis = 2, .size = {1000, 800}};
  if (!read_request(argc, argv, &request))
    return EXIT_USAGE;
  TeguSharedFile file;
  TeguSnapshot snapshot;
  if (!open_snapshot(request.path, &file, &snapshot))
    return EXIT_FAILURE;
  const bool done =
      draws(&request) ? draw_snapshot(&request, &snapshot) : list_snapshot(request.path, &snapshot);
  close_snapshot(&snapshot);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
