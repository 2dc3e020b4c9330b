// Images in memory, and the two formats that are written without another program.
#ifndef TEGU_GRID_IO_IMAGE_H
#define TEGU_GRID_IO_IMAGE_H

#include <stdint.h>
#include <stdio.h>

typedef struct {
  int width, height;
  unsigned char *rgb; // owned; rows from the top
} TeguImage;

// From colours as tegu_sample_colours() gives them.
TeguImage tegu_image(const void *colours, int width, int height);

size_t tegu_ppm_bytes(int width, int height);

// Failures show in ferror(stream).
void tegu_write_ppm(const TeguImage *image, FILE *stream);
void tegu_write_png(const TeguImage *image, FILE *stream);

// The sdbm hash of the pixels, which is the checksum in Basilisk's reference files.
uint32_t tegu_image_checksum(const TeguImage *image);

#endif
