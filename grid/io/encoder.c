#include "grid/io/encoder.h"

#include "base/process.h"
#include "base/text.h"
#include "grid/io/failure.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  char **words; // owned, and ended by NULL
  size_t count;
} Words;

static void add_word(Words *list, const char *prefix, const char *word) {
  TeguText text = {0};
  tegu_text_add(&text, "%s%s", prefix, word);
  list->words = tegu_reallocate(list->words, list->count + 2, sizeof *list->words);
  list->words[list->count++] = text.chars;
  list->words[list->count] = NULL;
}

static void add_words(Words *list, const char *text) {
  if (!text)
    return;
  char *word = tegu_allocate(strlen(text) + 1, 1);
  while (*(text += strspn(text, " \t\r\n"))) {
    size_t length = 0;
    for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++)
      if (*text == quote)
        quote = 0;
      else if (!quote && (*text == '"' || *text == '\''))
        quote = *text;
      else
        word[length++] = *text;
    word[length] = '\0';
    add_word(list, "", word);
  }
  free(word);
}

static void free_words(Words *list) {
  for (size_t at = 0; at < list->count; at++)
    free(list->words[at]);
  free(list->words);
}

const char *tegu_extension(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && !strchr(dot, '/') ? dot + 1 : "";
}

// An MP4 is written in fragments, so that a killed run leaves a film that plays.
static const char *movie_codec(const char *path) {
  static const char *const codecs[][2] = {
      {"mp4", "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -c:v libx264 -crf 18 -pix_fmt yuv420p "
              "-movflags +frag_keyframe+empty_moov"},
      {"gif", "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1"},
      {"ogv", "-c:v libtheora -q:v 7"}};
  for (size_t at = 0; at < sizeof codecs / sizeof *codecs; at++)
    if (strcasecmp(tegu_extension(path), codecs[at][0]) == 0)
      return codecs[at][1];
  return NULL;
}

bool tegu_is_movie(const char *path) {
  return movie_codec(path) != NULL;
}

// Takes ownership of `command`. In a process group of its own, the encoder outlives a Ctrl-C and
// finishes its file.
static TeguEncoder start(const char *program, Words *command, int output) {
  TeguEncoder encoder = {.program = program};
  int ends[2];
  int error = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
  if (error == 0) {
    const int streams[] = {ends[0], output, STDERR_FILENO};
    encoder.process = tegu_spawn((const char *const *)command->words,
                                 (TeguChildSettings){.streams = streams, .own_group = true});
    error = encoder.process < 0 ? errno : 0;
    close(ends[0]);
    if (error == 0)
      encoder.input = fdopen(ends[1], "w");
    else
      close(ends[1]);
  }
  free_words(command);
  errno = error;
  return encoder;
}

// A frame rate belongs before ffmpeg's input. Programs give it as "-r RATE", or for a GIF in
// gifsicle's words, "--delay HUNDREDTHS"; gifsicle's other long options mean nothing to ffmpeg.
static void sort_options(const char *what, const char *options, Words *before, Words *after) {
  Words given = {0};
  add_words(&given, options);
  for (size_t at = 0; given.words && given.words[at]; at++) {
    const char *word = given.words[at], *next = given.words[at + 1];
    const bool is_delay = strcmp(word, "--delay") == 0;
    if (next && (is_delay || strcmp(word, "-r") == 0)) {
      add_word(before, "", "-framerate");
      add_word(before, is_delay ? "100/" : "", given.words[++at]);
    } else if (strncmp(word, "--", 2) == 0) {
      tegu_notice("%s: ffmpeg has no option %s, so it is left out", what, word);
      at += next && next[0] != '-';
    } else
      add_word(after, "", word);
  }
  free_words(&given);
}

TeguEncoder tegu_start_ffmpeg(const char *what, const char *path, const char *options) {
  Words command = {0}, after = {0};
  add_words(&command, "ffmpeg -v error -y -f image2pipe -c:v ppm");
  sort_options(what, options, &command, &after);
  add_words(&command, "-i -");
  add_words(&command, movie_codec(path));
  for (size_t at = 0; at < after.count; at++)
    add_word(&command, "", after.words[at]);
  free_words(&after);
  add_word(&command, "file:", path);
  return start("ffmpeg", &command, STDERR_FILENO);
}

TeguEncoder tegu_start_convert(const char *path, const char *options, int output) {
  Words command = {0};
  add_words(&command, "convert ppm:-");
  add_words(&command, options);
  add_word(&command, tegu_extension(path)[0] ? tegu_extension(path) : "ppm", ":-");
  return start("convert", &command, output);
}

static int wait_for(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR)
    continue;
  return status;
}

// The film may have been padded to an even width, or scaled by the program's options.
bool tegu_replay_movie(const TeguEncoder *encoder, const char *path, long frames, int width,
                       int height) {
  TeguText options = {0};
  tegu_text_add(&options, "-vf format=rgb24,crop=iw-eq(iw\\,%d):ih:0:0,scale=%d:%d", width + 1,
                width, height);
  // Each stored frame is taken once, except that Theora stores no frame that repeats the last.
  if (strcasecmp(tegu_extension(path), "ogv") != 0)
    tegu_text_add(&options, ",setpts=N/25/TB -r 25");
  tegu_text_add(&options, " -frames:v %ld -f image2pipe -c:v ppm -", frames);
  Words command = {0};
  add_words(&command, "ffmpeg -v error -nostdin -i");
  add_word(&command, "file:", path);
  add_words(&command, options.chars);
  free(options.chars);
  const TeguEncoder decoder = start("ffmpeg", &command, fileno(encoder->input));
  if (!decoder.input)
    return false;
  fclose(decoder.input);
  return wait_for(decoder.process) == 0;
}

bool tegu_finish_encoder(const TeguEncoder *encoder, const char *what, const char *path) {
  fclose(encoder->input);
  const int status = wait_for(encoder->process);
  if (status == 0)
    return true;
  TeguText cause = {0};
  tegu_text_add(&cause, "%s ended with %s %d", encoder->program,
                WIFEXITED(status) ? "status" : "signal",
                WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
  tegu_output_failed(what, path, cause.chars);
  free(cause.chars);
  return false;
}
