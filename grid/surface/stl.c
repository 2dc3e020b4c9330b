// STL files, as text and as binary. The normals in them are ignored: the order of corners decides.
#include "grid/surface/stl.h"

#include "base/report.h"
#include "grid/io/domain.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct {
  const char *at, *end; // the unread bytes
  long line;            // of `at`
  coord *corners;
  size_t count, capacity;
  TeguProblem *problem;
} Reader;

typedef struct {
  const char *chars;
  size_t length;
} Word;

TEGU_PRINTF(2, 3) static bool fail(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reader->problem->text, sizeof reader->problem->text, format, arguments);
  va_end(arguments);
  return false;
}

static bool fail_expecting(Reader *reader, const char *expected, Word found) {
  if (found.length == 0)
    return fail(reader, "line %ld: expected %s, but the file ends", reader->line, expected);
  char shown[41] = "";
  for (size_t i = 0; i < found.length && i + 1 < sizeof shown; i++)
    shown[i] = isprint((unsigned char)found.chars[i]) ? found.chars[i] : '?';
  return fail(reader, "line %ld: expected %s, but found '%s'", reader->line, expected, shown);
}

static void add_corner(Reader *reader, coord corner) {
  if (reader->count == reader->capacity) {
    reader->capacity = 2 * reader->capacity + 64;
    reader->corners = tegu_reallocate(reader->corners, reader->capacity, sizeof corner);
  }
  reader->corners[reader->count++] = corner;
}

static coord *finish(Reader *reader, bool succeeded) {
  if (succeeded && reader->count == 0)
    succeeded = fail(reader, "it holds no triangle");
  if (!succeeded) {
    free(reader->corners);
    return NULL;
  }
  add_corner(reader, (coord){TEGU_NODATA, 0, 0});
  return tegu_reallocate(reader->corners, reader->count, sizeof(coord));
}

// ---- Binary: a title, a count, and for each facet a normal, three corners and two spare bytes ---

enum { TITLE_BYTES = 80, HEADER_BYTES = 84, POINT_BYTES = 12, FACET_BYTES = 50 };

static uint32_t integer_at(const char *bytes) {
  uint32_t value = 0;
  memcpy(&value, bytes, sizeof value);
  return le32toh(value);
}

// Programs trap invalid operations, and converting a signalling NaN is one.
static double float_at(const char *bytes) {
  const uint32_t bits = integer_at(bytes);
  if ((bits & 0x7fffffffU) > 0x7f800000U)
    return NAN;
  float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static bool read_binary_corner(Reader *reader, size_t offset) {
  double values[3];
  for (int axis = 0; axis < 3; axis++, offset += sizeof(float)) {
    values[axis] = float_at(reader->at + offset);
    if (!isless(fabs(values[axis]), TEGU_NODATA))
      return fail(reader, "offset %zu: %g is not a finite coordinate below 1e30", offset,
                  values[axis]);
  }
  add_corner(reader, (coord){values[0], values[1], values[2]});
  return true;
}

static bool read_binary(Reader *reader, size_t size) {
  const size_t count = integer_at(reader->at + TITLE_BYTES);
  const size_t present = (size - HEADER_BYTES) / FACET_BYTES;
  if (present < count)
    return fail(reader,
                "offset %zu: the file ends after %zu of %zu triangles; it is cut "
                "short, or is not STL",
                size, present, count);
  for (size_t facet = 0; facet < count; facet++)
    for (size_t corner = 1; corner <= 3; corner++)
      if (!read_binary_corner(reader, HEADER_BYTES + facet * FACET_BYTES + corner * POINT_BYTES))
        return false;
  return true;
}

// ---- Text ---------------------------------------------------------------------------------------

static bool start_text(Reader *reader) {
  reader->line = 1;
  if (strncmp(reader->at, "\xff\xfe", 2) == 0 || strncmp(reader->at, "\xfe\xff", 2) == 0)
    return fail(reader, "line 1: it is UTF-16 text; save it as ASCII or UTF-8");
  if (strncmp(reader->at, "\xef\xbb\xbf", 3) == 0)
    reader->at += 3;
  return true;
}

static Word rest_of_line(Reader *reader) {
  const char *start = reader->at;
  while (reader->at < reader->end && *reader->at != '\n' && *reader->at != '\r')
    reader->at++;
  return (Word){start, (size_t)(reader->at - start)};
}

static void next_line(Reader *reader) {
  rest_of_line(reader);
  if (reader->at == reader->end)
    return;
  reader->at += strncmp(reader->at, "\r\n", 2) == 0 ? 2 : 1;
  reader->line++;
}

static bool read_coordinate(Reader *reader, Word word, double *value) {
  char digits[128] = "";
  char *end = NULL;
  if (word.length < sizeof digits)
    memcpy(digits, word.chars, word.length);
  char *comma = strchr(digits, ',');
  if (comma)
    *comma = '.';
  *value = strtod(digits, &end);
  if (word.length == 0 || (size_t)(end - digits) != word.length)
    return fail_expecting(reader, "a number", word);
  return isless(fabs(*value), TEGU_NODATA) ||
         fail_expecting(reader, "a finite coordinate below 1e30", word);
}

static Word next_word(Reader *reader) {
  while (reader->at < reader->end && isspace((unsigned char)*reader->at))
    if (*reader->at == '\n' || *reader->at == '\r')
      next_line(reader);
    else
      reader->at++;
  const char *start = reader->at;
  while (reader->at < reader->end && !isspace((unsigned char)*reader->at))
    reader->at++;
  return (Word){start, (size_t)(reader->at - start)};
}

static bool spells(Word word, const char *keyword) {
  return word.length == strlen(keyword) && strncasecmp(word.chars, keyword, word.length) == 0;
}

static bool expect(Reader *reader, const char *keyword) {
  const Word word = next_word(reader);
  return spells(word, keyword) || fail_expecting(reader, keyword, word);
}

// vertex = "vertex" number number number
static bool read_vertex(Reader *reader) {
  coord corner = {0, 0, 0};
  if (!expect(reader, "vertex") || !read_coordinate(reader, next_word(reader), &corner.x) ||
      !read_coordinate(reader, next_word(reader), &corner.y) ||
      !read_coordinate(reader, next_word(reader), &corner.z))
    return false;
  add_corner(reader, corner);
  return true;
}

// facet = "facet" "normal" word word word "outer" "loop" vertex vertex vertex "endloop" "endfacet"
static bool read_facet(Reader *reader) {
  if (!expect(reader, "normal"))
    return false;
  // The normal of a sliver is often "nan" or "-1.#IND".
  for (int axis = 0; axis < 3; axis++)
    next_word(reader);
  if (!expect(reader, "outer") || !expect(reader, "loop"))
    return false;
  for (int corner = 0; corner < 3; corner++)
    if (!read_vertex(reader))
      return false;
  return expect(reader, "endloop") && expect(reader, "endfacet");
}

// solid = "solid" name facet* "endsolid" name
static bool read_solid(Reader *reader) {
  rest_of_line(reader);
  for (Word word = next_word(reader); !spells(word, "endsolid"); word = next_word(reader)) {
    if (!spells(word, "facet"))
      return fail_expecting(reader, "facet or endsolid", word);
    if (!read_facet(reader))
      return false;
  }
  rest_of_line(reader);
  return true;
}

static bool read_text(Reader *reader) {
  for (Word word = next_word(reader); word.length > 0; word = next_word(reader)) {
    if (!spells(word, "solid"))
      return fail_expecting(reader, "solid", word);
    if (!read_solid(reader))
      return false;
  }
  return true;
}

// Many binary files have a title that starts with "solid". Their count has a zero byte, or else
// matches their size.
static bool is_binary(const char *bytes, size_t size) {
  return size >= HEADER_BYTES &&
         (size == HEADER_BYTES + FACET_BYTES * (size_t)integer_at(bytes + TITLE_BYTES) ||
          (memchr(bytes + TITLE_BYTES, 0, HEADER_BYTES - TITLE_BYTES) &&
           (unsigned char)bytes[0] < 0xfe));
}

coord *tegu_parse_stl(const char *bytes, size_t size, TeguProblem *problem) {
  Reader reader = {.at = bytes, .end = bytes + size, .problem = problem};
  const bool succeeded = is_binary(bytes, size) ? read_binary(&reader, size)
                                                : start_text(&reader) && read_text(&reader);
  return finish(&reader, succeeded);
}

// ---- Streams ------------------------------------------------------------------------------------

static _Noreturn void refuse(FILE *stream, const char *reason) {
  char link[64];
  char name[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(stream));
  tegu_fatal("input_stl: cannot read %s: %s",
             readlink(link, name, sizeof name - 1) > 0 ? name : "its stream", reason);
}

// A pipe has no size, and cannot be read twice.
coord *tegu_read_stl(FILE *stream) {
  if (!stream)
    tegu_fatal("input_stl: cannot read its stream: it is NULL, as after a failed fopen()");
  char *bytes = NULL;
  size_t size = 0;
  for (size_t capacity = 1 << 16; !bytes || !(feof(stream) || ferror(stream)); capacity *= 2) {
    bytes = tegu_reallocate(bytes, capacity + 1, 1);
    size += fread(bytes + size, 1, capacity - size, stream);
  }
  bytes[size] = '\0';
  TeguProblem problem = {""};
  coord *corners = NULL;
  if (ferror(stream))
    snprintf(problem.text, sizeof problem.text, "%s", strerror(errno));
  else
    corners = tegu_parse_stl(bytes, size, &problem);
  free(bytes);
  if (!corners)
    refuse(stream, problem.text);
  return corners;
}
