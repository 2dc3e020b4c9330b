#include "grid/view/script.h"

#include "grid/view/complaints.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *read_all(FILE *stream) {
  char *text = NULL;
  size_t room = 0;
  if (getdelim(&text, &room, '\0', stream) >= 0)
    return text;
  free(text);
  return ferror(stream) ? NULL : tegu_allocate(1, 1);
}

void tegu_script_open(TeguScript *script, const char *path, FILE *stream, const char *text,
                      size_t length) {
  *script = (TeguScript){.path = path, .line = 1};
  FILE *file = path ? fopen(path, "re") : stream;
  script->source = file ? read_all(file) : path ? NULL : strndup(text ? text : "", length);
  if (!script->source)
    script->failed =
        !tegu_view_complain("cannot read %s: %s", path ? path : "the stream", strerror(errno));
  if (path && file)
    fclose(file);
  const char *source = script->source ? script->source : "";
  script->at = source + (strncmp(source, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
  script->free_word = script->words = tegu_allocate(strlen(source) + 1, 2);
}

bool tegu_script_close(TeguScript *script) {
  free(script->source);
  free(script->words);
  return !script->failed;
}

// ---- Reading ------------------------------------------------------------------------------------

static char next_character(TeguScript *script) {
  for (;; script->at++) {
    if (*script->at == '#' || strncmp(script->at, "//", 2) == 0)
      script->at += strcspn(script->at, "\n");
    if (!isspace((unsigned char)*script->at))
      return *script->at;
    script->line += *script->at == '\n';
  }
}

static bool take(TeguScript *script, char mark) {
  const bool is_next = next_character(script) == mark;
  script->at += is_next;
  return is_next;
}

static const char *take_word(TeguScript *script) {
  const char *word = script->free_word;
  if (!isalpha((unsigned char)next_character(script)))
    return NULL;
  while (isalnum((unsigned char)*script->at) || *script->at == '_')
    *script->free_word++ = *script->at++;
  script->free_word++;
  return word;
}

// After its opening quote.
static bool read_string(TeguScript *script, TeguArgument *argument) {
  argument->text = script->free_word;
  for (; *script->at && !strchr("\"\n", *script->at); script->at++) {
    const bool is_escaped = script->at[0] == '\\' && script->at[1];
    script->at += is_escaped;
    *script->free_word++ = is_escaped && *script->at == 'n' ? '\n' : *script->at;
  }
  script->free_word++;
  return *script->at == '"' && take(script, '"');
}

static bool read_number(TeguScript *script, TeguArgument *argument, int place) {
  const bool negative = take(script, '-');
  char *end;
  argument->numbers[place] = (negative ? -1 : 1) * strtod(script->at, &end);
  argument->floats[place] = (float)argument->numbers[place];
  const bool found = end != script->at;
  script->at = end;
  return found;
}

// argument = [ word "=" ] ( word | string | number | "{" number { "," number } "}" )
static bool read_argument(TeguScript *script, TeguArgument *argument) {
  *argument = (TeguArgument){.text = take_word(script)};
  if (argument->text && take(script, '='))
    argument->name = argument->text, argument->text = take_word(script);
  if (argument->text)
    return true;
  if (take(script, '"'))
    return read_string(script, argument);
  if (!take(script, '{'))
    return read_number(script, argument, 0);
  for (int place = 0; place < 4 && read_number(script, argument, place); place++)
    if (!take(script, ','))
      return take(script, '}');
  return false;
}

// call = word "(" [ argument { "," argument } ] ")" [ ";" ]
static bool read_call(TeguScript *script) {
  script->argument_count = 0;
  script->call = take_word(script);
  if (!script->call || !take(script, '('))
    return false;
  if (next_character(script) != ')')
    do {
      if (script->argument_count == TEGU_MOST_ARGUMENTS ||
          !read_argument(script, &script->arguments[script->argument_count++]))
        return false;
    } while (take(script, ','));
  return take(script, ')');
}

static void complain_of_unused(TeguScript *script) {
  for (int at = 0; at < script->argument_count; at++) {
    const TeguArgument *argument = &script->arguments[at];
    if (!argument->used && argument->name)
      tegu_view_complain("the argument '%s' is unknown, or of the wrong kind", argument->name);
    else if (!argument->used)
      tegu_view_complain("argument %d needs its name", at + 1);
    script->failed |= !argument->used;
  }
}

bool tegu_script_next(TeguScript *script) {
  complain_of_unused(script);
  while (take(script, ';'))
    continue;
  if (!next_character(script))
    return false;
  const bool understood = read_call(script);
  tegu_view_call(understood ? script->call : "load", script->path, script->line);
  script->failed |= !understood;
  return understood || tegu_view_complain("this is no call with plain values, as in "
                                          "squares (\"p\", min = -1, n = {0,1,0});");
}

// ---- Arguments ----------------------------------------------------------------------------------

static TeguArgument *find(TeguScript *script, const char *name, int place) {
  for (int at = 0; at < script->argument_count; at++) {
    TeguArgument *argument = &script->arguments[at];
    if (argument->name ? strcmp(argument->name, name) == 0 : at == place)
      return argument;
  }
  return NULL;
}

static TeguArgument *find_numbers(TeguScript *script, const char *name, int place) {
  TeguArgument *argument = find(script, name, place);
  if (argument && argument->text) {
    argument->numbers[0] = strcmp(argument->text, "true") == 0;
    if (argument->numbers[0] == 0 && strcmp(argument->text, "false") != 0)
      return NULL;
  }
  if (argument)
    argument->used = true;
  return argument;
}

const char *tegu_script_text(TeguScript *script, const char *name, int place,
                             const char *otherwise) {
  TeguArgument *argument = find(script, name, place);
  if (!argument || !argument->text)
    return otherwise;
  argument->used = true;
  return argument->text;
}

double tegu_script_number(TeguScript *script, const char *name, int place, double otherwise) {
  const TeguArgument *argument = find_numbers(script, name, place);
  return argument ? argument->numbers[0] : otherwise;
}

float *tegu_script_floats(TeguScript *script, const char *name, float *otherwise) {
  static float zeros[4];
  TeguArgument *argument = find_numbers(script, name, -1);
  return argument ? argument->floats : otherwise ? otherwise : zeros;
}

coord tegu_script_coord(TeguScript *script, const char *name) {
  const TeguArgument *given = find_numbers(script, name, -1);
  return given ? (coord){given->numbers[0], given->numbers[1], given->numbers[2]} : (coord){0};
}
