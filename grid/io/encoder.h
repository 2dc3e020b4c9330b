// Other programs that turn a stream of PPM images into a file.
#ifndef TEGU_GRID_IO_ENCODER_H
#define TEGU_GRID_IO_ENCODER_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct {
  const char *program;
  pid_t process;
  FILE *input; // NULL if the program could not be started; errno then says why
} TeguEncoder;

// What follows the last dot of the file's name, or "".
const char *tegu_extension(const char *path);
bool tegu_is_movie(const char *path);

// `what` names the user's call in messages. `options` may be NULL. It is split at blanks, with
// quotes, and never meets a shell.
TeguEncoder tegu_start_ffmpeg(const char *what, const char *path, const char *options);
// ImageMagick writes to the descriptor `output`, in the format that the path's extension names.
TeguEncoder tegu_start_convert(const char *path, const char *options, int output);
// Gives the encoder the first frames of the film at `path`, at that size. Returns whether it could.
bool tegu_replay_movie(const TeguEncoder *encoder, const char *path, long frames, int width,
                       int height);
// Ends the input, waits for the program, and reports its failure. Returns whether it succeeded.
bool tegu_finish_encoder(const TeguEncoder *encoder, const char *what, const char *path);

#endif
