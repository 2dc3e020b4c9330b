#include "grid/io/image.h"

#include "base/report.h"
#include "grid/io/domain.h"

#include <png.h>

static size_t image_bytes(const TeguImage *image) {
  return 3 * (size_t)image->width * (size_t)image->height;
}

TeguImage tegu_image(const void *colours, int width, int height) {
  enum { BAND = 16 }; // columns become rows, a cache line of them at a time
  const TeguImage image = {width, height, tegu_allocate((size_t)width * height, 3)};
  for (int first = 0; first < height; first += BAND)
    for (int i = 0; i < width; i++)
      for (int j = first; j < first + BAND && j < height; j++) {
        const int colour = (int)tegu_real(colours, (int64_t)i * height + j);
        unsigned char *pixel = image.rgb + 3 * ((size_t)(height - 1 - j) * width + i);
        pixel[0] = colour >> 16, pixel[1] = colour >> 8 & 255, pixel[2] = colour & 255;
      }
  return image;
}

#define PPM_HEADER "P6\n%d %d 255\n"

size_t tegu_ppm_bytes(int width, int height) {
  return (size_t)snprintf(NULL, 0, PPM_HEADER, width, height) +
         image_bytes(&(TeguImage){width, height, NULL});
}

void tegu_write_ppm(const TeguImage *image, FILE *stream) {
  fprintf(stream, PPM_HEADER, image->width, image->height);
  fwrite(image->rgb, 1, image_bytes(image), stream);
}

void tegu_write_png(const TeguImage *image, FILE *stream) {
  png_image png = {.version = PNG_IMAGE_VERSION,
                   .width = (png_uint_32)image->width,
                   .height = (png_uint_32)image->height,
                   .format = PNG_FORMAT_RGB,
                   .flags = PNG_IMAGE_FLAG_FAST}; // a GPU can ask for ten large pictures a second
  if (!png_image_write_to_stdio(&png, stream, 0, image->rgb, 0, NULL) && !ferror(stream))
    tegu_fatal("output_ppm: libpng: %s", png.message);
}

uint32_t tegu_image_checksum(const TeguImage *image) {
  uint32_t hash = 0;
  for (size_t at = 0; at < image_bytes(image); at++)
    hash = hash * 65599U + image->rgb[at];
  return hash;
}
