// Files are opened at once, so that a change of folder cannot misplace them, and are encoded in the
// background. A user's stream is written at once, since the program may write to it.
#include "grid/io/picture.h"

#include "base/text.h"
#include "grid/io/background.h"
#include "grid/io/domain.h"
#include "grid/io/encoder.h"
#include "grid/io/failure.h"
#include "grid/io/sample.h"
#include "grid/io/snapshot.h"
#include "grid/kept.h"
#include "grid/ranks.h"
#include "grid/resume.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

// A file being written: directly, or through an encoder.
typedef struct Sink {
  const char *what;    // the call that opened it
  char *path;          // as the user gave it
  FILE *file;          // NULL if ffmpeg writes the file, or if it could not be made
  TeguEncoder encoder; // its input is NULL if there is none
  bool png, movie;
  long frames;       // of a movie, those of earlier runs included; negative if that is not known
  long taken_over;   // how many frames of an earlier run come first; negative for all
  TeguText earlier;  // the name that the movie of that run has until this one is whole
  struct Sink *next; // among the movies
} Sink;

typedef struct {
  Sink *sink;
  TeguPicture picture;
} Frame;

static Sink *movies;

static void close_sink(Sink *sink) {
  if (sink->encoder.input && tegu_finish_encoder(&sink->encoder, sink->what, sink->path) &&
      sink->earlier.chars)
    remove(sink->earlier.chars);
  free(sink->earlier.chars);
  if (sink->file)
    tegu_close_output(sink->file, sink->what, sink->path);
  free(sink->path);
  free(sink);
}

static void close_movies(void) {
  tegu_wait_for_output(NULL);
  const sigset_t previous = tegu_hold_write_signals();
  while (movies) {
    Sink *movie = movies;
    movies = movie->next;
    close_sink(movie);
  }
  tegu_release_write_signals(&previous);
}

// Without its encoder, a picture is kept as PPM.
static void keep_raw(Sink *sink) {
  static const char *told;
  TeguText raw = {0};
  tegu_text_add(&raw, "%s.ppm", sink->path);
  if (sink->movie || told != sink->encoder.program)
    tegu_notice("%s: cannot run %s (%s): writing %s in place of %s", sink->what,
                sink->encoder.program, strerror(errno), raw.chars, sink->path);
  told = sink->encoder.program;
  if (sink->taken_over == 0 || !(sink->file = fopen(raw.chars, "ae")))
    sink->file = tegu_create_output(sink->what, raw.chars);
  free(raw.chars);
}

static void open_still(Sink *sink, const char *options) {
  const char *extension = tegu_extension(sink->path);
  const bool png = strcasecmp(extension, "png") == 0;
  const bool ppm = strcasecmp(extension, "ppm") == 0 || !extension[0];
  sink->file = tegu_create_output(sink->what, sink->path);
  if (sink->file && ((options && options[0]) || !(png || ppm))) {
    sink->encoder = tegu_start_convert(sink->path, options, fileno(sink->file));
    if (sink->encoder.input)
      return;
    const int error = errno;
    fclose(sink->file);
    remove(sink->path);
    errno = error;
    keep_raw(sink);
  } else
    sink->png = png;
}

// ---- Movies that a restored run goes on with ----------------------------------------------------

// Snapshots hold the number of frames. Returns whether the one that was restored did.
static bool keep_frame_count(Sink *sink) {
  TeguText name = {0};
  tegu_text_add(&name, "frames of %s", sink->path);
  const bool is_known = tegu_keep_bytes(name.chars, &sink->frames, sizeof sink->frames);
  free(name.chars);
  return is_known;
}

// A name that is taken belongs to a run that was killed, and may hold the only copy of its frames.
static void move_earlier_movie(Sink *sink) {
  int number = 0;
  do {
    sink->earlier.length = 0;
    tegu_text_add(&sink->earlier, "%s.old-%d.%s", sink->path, ++number, tegu_extension(sink->path));
  } while (access(sink->earlier.chars, F_OK) == 0);
  if (rename(sink->path, sink->earlier.chars) == 0)
    return;
  free(sink->earlier.chars);
  sink->earlier = (TeguText){0};
  sink->frames = sink->taken_over = 0;
}

static void take_over_frames(Sink *sink, const TeguImage *image) {
  const long frames = sink->taken_over;
  const off_t raw_bytes = frames * (off_t)tegu_ppm_bytes(image->width, image->height);
  struct stat status;
  sink->taken_over = 0;
  if (sink->file && frames > 0 && fstat(fileno(sink->file), &status) == 0 &&
      status.st_size > raw_bytes && ftruncate(fileno(sink->file), raw_bytes) != 0)
    tegu_output_failed(sink->what, sink->path, strerror(errno));
  if (!sink->earlier.chars ||
      tegu_replay_movie(&sink->encoder, sink->earlier.chars, frames > 0 ? frames : INT_MAX,
                        image->width, image->height))
    return;
  tegu_notice("%s: cannot go on from the earlier frames of %s, which are kept as %s", sink->what,
              sink->path, sink->earlier.chars);
  free(sink->earlier.chars);
  sink->earlier = (TeguText){0};
}

// ffmpeg opens its output only when the first frame comes, so the earlier file can still move.
static void open_movie(Sink *sink, const char *options) {
  if (!movies)
    atexit(close_movies);
  sink->movie = true, sink->next = movies, movies = sink;
  const bool is_known = keep_frame_count(sink);
  if (!tegu_is_in_run() || sink->frames > INT_MAX) // post-processing makes a movie of its own
    sink->frames = 0;
  else if (!is_known && tegu_restored_blindly)
    sink->frames = -1;
  sink->taken_over = sink->frames;
  sink->encoder = tegu_start_ffmpeg(sink->what, sink->path, options);
  if (!sink->encoder.input)
    keep_raw(sink);
  else if (sink->taken_over != 0)
    move_earlier_movie(sink);
}

// ---- Pictures -----------------------------------------------------------------------------------

static Sink *open_sink(const char *what, const TeguTarget *target) {
  for (Sink *movie = movies; movie; movie = movie->next)
    if (strcmp(movie->path, target->path) == 0) {
      const long frames = movie->frames; // an open movie keeps them all, whatever was restored
      keep_frame_count(movie);
      movie->frames = frames;
      return movie;
    }
  TeguText path = {0};
  tegu_text_add(&path, "%s", target->path);
  Sink *sink = tegu_allocate(1, sizeof *sink);
  *sink = (Sink){.what = what, .path = path.chars};
  (tegu_is_movie(sink->path) ? open_movie : open_still)(sink, target->options);
  return sink;
}

static void encode(void *data) {
  Frame *frame = data;
  Sink *sink = frame->sink;
  FILE *stream = sink->encoder.input ? sink->encoder.input : sink->file;
  const TeguImage image = frame->picture.make(frame->picture.data);
  if (stream && sink->taken_over != 0)
    take_over_frames(sink, &image);
  if (stream) {
    (sink->png ? tegu_write_png : tegu_write_ppm)(&image, stream);
    tegu_flush_output(stream, sink->what, sink->path);
  }
  if (!sink->movie)
    close_sink(sink);
  free(image.rgb);
  free(frame);
}

static void *on_heap(const void *record, size_t size) {
  return memcpy(tegu_allocate(1, size), record, size);
}

static TeguImage hand_over(void *data) {
  const TeguImage image = *(TeguImage *)data;
  free(data);
  return image;
}

TeguPicture tegu_finished_picture(TeguImage image) {
  return (TeguPicture){hand_over, on_heap(&image, sizeof image),
                       3 * (size_t)image.width * (size_t)image.height};
}

static void write_ppm(FILE *stream, const void *image) {
  tegu_write_ppm(image, stream);
}

static void write_png(FILE *stream, const void *image) {
  tegu_write_png(image, stream);
}

void tegu_write_picture(const char *what, TeguPicture picture, const TeguTarget *target,
                        bool png_stream) {
  if (!target->path || target->checksum) {
    const TeguImage image = picture.make(picture.data);
    if (!target->path)
      tegu_write_output(what, NULL, target->stream, png_stream ? write_png : write_ppm, &image);
    if (target->checksum)
      fprintf(target->checksum, "# %s%schecksum: %08lx\n", target->path ? target->path : "",
              target->path ? ": " : "", (unsigned long)tegu_image_checksum(&image));
    if (!target->path) {
      free(image.rgb);
      return;
    }
    picture = tegu_finished_picture(image);
  }
  const Frame frame = {open_sink(what, target), picture};
  frame.sink->frames += frame.sink->frames >= 0;
  tegu_in_background(encode, on_heap(&frame, sizeof frame), picture.bytes, target->path);
}

// ---- output_ppm ---------------------------------------------------------------------------------

static const char WHAT[] = "output_ppm";

typedef struct {
  void *colours;
  int width, height;
  // On a tree `colours` holds values at first, and the background thread colours them.
  TeguPalette *palette;
  void *mask; // or NULL
} Samples;

static void colour_values(const Samples *samples) {
  const TeguPalette *palette = samples->palette;
  for (int64_t at = 0; at < (int64_t)samples->width * samples->height; at++) {
    const bool is_hidden = samples->mask && isless(tegu_real(samples->mask, at), 0.);
    const double value = is_hidden ? TEGU_NODATA : tegu_real(samples->colours, at);
    tegu_set_real(samples->colours, at,
                  tegu_colour(palette->map[0], value, palette->low, palette->high));
  }
}

static Samples take_samples(const TeguPlane *plane, scalar f, scalar mask,
                            const TeguPalette *palette) {
  Samples samples = {.width = plane->count[0], .height = plane->count[1]};
  if (!tegu_mesh->is_tree) {
    samples.colours = tegu_sample_colours(plane, f, mask, palette);
    return samples;
  }
  samples.colours = tegu_sample_values(plane, f);
  samples.mask = mask.i >= 0 ? tegu_sample_values(plane, mask) : NULL;
  samples.palette = on_heap(palette, sizeof *palette);
  return samples;
}

static void free_samples(const Samples *samples) {
  free(samples->colours);
  free(samples->palette);
  free(samples->mask);
}

static TeguImage image_of_samples(void *data) {
  Samples *samples = data;
  if (samples->palette)
    colour_values(samples);
  const TeguImage image = tegu_image(samples->colours, samples->width, samples->height);
  free_samples(samples);
  free(samples);
  return image;
}

void tegu_output_ppm(scalar f, scalar mask, int width, const coord *box, double z, bool linear,
                     const TeguPalette *palette, const TeguTarget *target) {
  tegu_require_field(WHAT, f);
  if (mask.i >= 0)
    tegu_require_field(WHAT, mask);
  const double span = box[1].x - box[0].x;
  const double rows = span != 0 && width > 0 ? trunc((box[1].y - box[0].y) / (span / width)) : -1;
  // Video codecs want an even height.
  TeguPlane plane = tegu_plane(WHAT, box, width, rows == 0 ? 2 : rows + fmod(rows, 2.), linear);
  plane.z = z;
  const Samples samples = take_samples(&plane, f, mask, palette);
  if (tegu_rank != 0) {
    free_samples(&samples);
    return;
  }
  const TeguPicture picture = {image_of_samples, on_heap(&samples, sizeof samples),
                               (size_t)width * samples.height * tegu_program.real_size};
  tegu_write_picture(WHAT, picture, target, false);
}

bool tegu_skip_picture(const char *notice) {
  static const char *told[2]; // view.h has one notice, and output_ppm another
  const char **slot = &told[told[0] && strcmp(told[0], notice) != 0];
  if (!*slot && tegu_rank == 0)
    tegu_notice("%s", notice);
  *slot = notice;
  return true;
}
