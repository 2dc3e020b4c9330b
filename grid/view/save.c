// save(). With one rank, a picture for a file is painted in the background.
#include "grid/io/encoder.h"
#include "grid/io/failure.h"
#include "grid/io/picture.h"
#include "grid/ranks.h"
#include "grid/view/complaints.h"
#include "grid/view/easel.h"
#include "grid/view/render.h"

#include <stdlib.h>
#include <strings.h>

static TeguImage render_and_free(void *scene) {
  const TeguImage image = tegu_render_scene(scene);
  tegu_scene_empty(scene);
  free(scene);
  return image;
}

static TeguPicture picture_of(const TeguScene *scene) {
  if (tegu_rank_count > 1)
    return tegu_finished_picture(tegu_render_together(scene));
  TeguScene *shared = tegu_allocate(1, sizeof *shared);
  *shared = tegu_scene_share(scene);
  const size_t image_bytes = 3 * (size_t)scene->width * (size_t)scene->height;
  return (TeguPicture){render_and_free, shared, tegu_scene_bytes(scene) + image_bytes};
}

static bool is_format(const char *format, const char *name) {
  return strcasecmp(format, name) == 0;
}

static bool can_write(const char *path, const char *format) {
  return is_format(format, "ppm") || is_format(format, "png") ||
         (path && (is_format(format, "jpg") || is_format(format, "jpeg") || tegu_is_movie(path)));
}

// A file whose name does not tell its format is written as a stream is.
static void write_png_file(TeguPicture picture, TeguTarget target) {
  const char *path = target.path;
  target.path = NULL, target.stream = tegu_create_output("save", path);
  if (!target.stream) {
    free(picture.make(picture.data).rgb);
    return;
  }
  tegu_write_picture("save", picture, &target, true);
  tegu_close_output(target.stream, "save", path);
}

bool tegu_canvas_save(const TeguTarget *target, const char *format) {
  const bool has_extension = target->path && tegu_extension(target->path)[0];
  format = has_extension ? tegu_extension(target->path) : format && format[0] ? format : "ppm";
  if (!can_write(has_extension ? target->path : NULL, format))
    return tegu_view_complain("cannot write the format \"%s\"; use ppm or png, or a file whose "
                              "name ends in .jpg, .mp4, .gif or .ogv",
                              format);
  const TeguPicture picture = picture_of(tegu_easel_scene());
  tegu_camera()->active = false;
  if (tegu_rank != 0)
    picture.make(picture.data);
  else if (target->path && !has_extension && is_format(format, "png"))
    write_png_file(picture, *target);
  else
    tegu_write_picture("save", picture, target, is_format(format, "png"));
  return true;
}
