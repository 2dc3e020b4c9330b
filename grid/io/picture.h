// The way of a picture to its file, film or stream.
#ifndef TEGU_GRID_IO_PICTURE_H
#define TEGU_GRID_IO_PICTURE_H

#include "grid/io/image.h"
#include "grid/io/io.h"

// An image that is still to be made. `make` is called once, maybe in the background, and frees
// `data`, which holds about `bytes` of memory.
typedef struct {
  TeguImage (*make)(void *data);
  void *data;
  size_t bytes;
} TeguPicture;

// A picture that only hands over `image`.
TeguPicture tegu_finished_picture(TeguImage image);

// For rank 0. `what` names the user's call in messages, and must last. A stream gets PPM, or PNG
// with `png_stream`; a file gets what its extension says.
void tegu_write_picture(const char *what, TeguPicture picture, const TeguTarget *target,
                        bool png_stream);

#endif
