// Lines of x, y and z, as programs and spreadsheets write them.
#include "base/report.h"
#include "grid/terrain/build.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_LINE = 255 };
#define LARGEST 1e15 // areas must fit in a float

typedef struct {
  char text[LONGEST_LINE + 1]; // without its comment
  bool too_long;
} Line;

// Returns false at the end of the stream.
static bool read_line(FILE *stream, Line *line) {
  size_t length = 0;
  bool in_comment = false;
  int character = getc(stream);
  const bool found = character != EOF;
  line->too_long = false;
  for (; character != EOF && character != '\n' && character != '\r'; character = getc(stream)) {
    in_comment |= character == '#';
    line->too_long |= !in_comment && length == LONGEST_LINE;
    if (!in_comment && !line->too_long)
      line->text[length++] = (char)(character ? character : '?');
  }
  if (character == '\r' && (character = getc(stream)) != '\n')
    ungetc(character, stream);
  line->text[length] = '\0';
  return found;
}

// Returns how many numbers the text holds, up to 4, or -1 if a word is not one. A comma that does
// not separate is a decimal point.
static int read_numbers(const char *text, const char *separators, double numbers[4]) {
  int count = 0;
  for (text += strspn(text, separators); *text && count < 4; text += strspn(text, separators)) {
    char word[LONGEST_LINE + 1], *end;
    const size_t length = strcspn(text, separators);
    memcpy(word, text, length);
    word[length] = '\0';
    char *comma = strchr(word, ',');
    if (comma)
      *comma = '.';
    numbers[count++] = strtod(word, &end);
    if (*end)
      return -1;
    text += length;
  }
  return count;
}

static bool read_sample(const char *text, TeguSample *sample) {
  double numbers[4];
  if (read_numbers(text, " \t;\"", numbers) != 3 &&
      (strchr(text, ';') || read_numbers(text, " \t,\"", numbers) != 3))
    return false;
  *sample = (TeguSample){{numbers[0], numbers[1]}, numbers[2]};
  return fabs(numbers[0]) < LARGEST && fabs(numbers[1]) < LARGEST && !(fabs(numbers[2]) >= LARGEST);
}

// The axis that the name of a column suggests, or -1.
static int axis_named(const char *word) {
  static const char *const names[3][4] = {{"x", "lon", "longitude", "easting"},
                                          {"y", "lat", "latitude", "northing"},
                                          {"z", "depth", "height", "elevation"}};
  for (int n = 0; n < 12; n++)
    if (strcasecmp(word, names[n / 4][n % 4]) == 0)
      return n / 4;
  return -1;
}

// Words, but neither a sample with one bad number nor the names of columns in another order.
static bool is_title(const char *text) {
  char copy[LONGEST_LINE + 1], *rest = NULL;
  snprintf(copy, sizeof copy, "%s", text);
  int words = 0, numbers = 0, misplaced = 0;
  for (char *word, *end; (word = strtok_r(words ? NULL : copy, " \t;,\"", &rest)); words++) {
    (void)strtod(word, &end);
    numbers += *end == '\0';
    misplaced += axis_named(word) >= 0 && axis_named(word) != words;
  }
  return numbers < 2 && !(words == 3 && misplaced >= 2);
}

static void append(TeguSurvey *survey, TeguSample sample) {
  if ((survey->count & (survey->count - 1)) == 0)
    survey->samples = tegu_reallocate(survey->samples, 2 * survey->count + 1, sizeof sample);
  survey->samples[survey->count++] = sample;
}

static void take_line(TeguSurvey *survey, Line *line) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  char *text = line->text + (strncmp(line->text, byte_order_mark, 3) == 0 ? 3 : 0);
  const unsigned char first = (unsigned char)text[strspn(text, " \t;,\"\x1a")];
  TeguSample sample;
  if (!first)
    return;
  if (first >= 0xfe) {
    snprintf(survey->error, sizeof survey->error, "it is not ASCII or UTF-8 text");
  } else if (!line->too_long && read_sample(text, &sample)) {
    if (isnan(sample.height))
      survey->gaps++;
    else
      append(survey, sample);
  } else if (survey->count + survey->gaps == 0 && isalpha(first) && is_title(text)) {
    survey->titles++;
  } else {
    for (char *at = text; *at; at++)
      *at = isprint((unsigned char)*at) || *at == '\t' ? *at : '?';
    snprintf(survey->error, sizeof survey->error,
             "expected x, y and z, in that order and below 1e15, but found '%.80s'", text);
  }
}

TeguSurvey tegu_survey_read(FILE *stream) {
  TeguSurvey survey = {0};
  for (Line line; !survey.error[0] && read_line(stream, &line);) {
    survey.line++;
    take_line(&survey, &line);
  }
  if (ferror(stream))
    snprintf(survey.error, sizeof survey.error, "%s", strerror(errno));
  return survey;
}
