#include "cli/tree_calls.h"

#include <ctype.h>
#include <string.h>

static bool is_word_character(char c) {
  return isalnum((unsigned char)c) || c == '_';
}

static bool is_among(const char *word, size_t length, const char *const *choices) {
  for (; *choices; choices++)
    if (strlen(*choices) == length && strncmp(word, *choices, length) == 0)
      return true;
  return false;
}

static void note_word(TreeCalls *calls, const char *word, size_t length) {
  static const char *const changes[] = {
      "adapt_wavelet",          "refine", "unrefine", "mask", "refine_cell", "coarsen_cell",
      "coarsen_cell_recursive", NULL};
  static const char *const names[] = {
      "foreach_halo", "foreach_boundary_level", "foreach_cache", "foreach_cell_all",
      "is_refined",   "is_prolongation",        "tree_is_full",  NULL};
  if (word[length + strspn(word + length, " \t\r\n")] != '(')
    return;
  calls->changes_mesh |= is_among(word, length, changes);
  calls->names_tree |= is_among(word, length, names);
  calls->restores |= is_among(word, length, (const char *[]){"restore", NULL});
  calls->runs |= is_among(word, length, (const char *[]){"run", NULL});
}

static const char *after_literal(const char *at, const char *end) {
  const char quote = *at++;
  while (at < end && *at != quote)
    at += *at == '\\' ? 2 : 1;
  return at + 1;
}

// A program for a uniform grid may have a function of its own called mask or refine.
static bool declares(const char *line, const char *word) {
  static const char *const types[] = {"void", "int", "double", "float", "bool", "_Bool", NULL};
  while (word > line && isspace((unsigned char)word[-1]))
    word--;
  const char *type = word;
  while (type > line && is_word_character(type[-1]))
    type--;
  return is_among(type, (size_t)(word - type), types);
}

// A member, as in `s.refine (point, s)`, is no such call.
static void scan_line(TreeCalls *calls, TreeCalls *declared, const char *line, const char *end) {
  char before = ' ';
  const char *at = line;
  while (at < end) {
    const char *start = at++;
    if (*start == '"' || *start == '\'')
      at = after_literal(start, end);
    while (is_word_character(*start) && is_word_character(*at))
      at++;
    if (is_word_character(*start) && before != '.' && before != '>')
      note_word(declares(line, start) ? declared : calls, start, (size_t)(at - start));
    if (!isspace((unsigned char)*start))
      before = *start == '>' && before != '-' ? ' ' : *start;
  }
}

TreeCalls find_possible_tree_calls(const Expansion *program) {
  TreeCalls calls = {0};
  for (const SourceFile *file = program->files; file < program->files + program->file_count; file++)
    if (file->origin == FROM_USER)
      for (const char *at = file->text; *at; at++)
        if (is_word_character(*at)) {
          const char *word = at;
          while (is_word_character(at[1]))
            at++;
          note_word(&calls, word, (size_t)(at + 1 - word));
        }
  return calls;
}

const char *marked_user_file(const Expansion *program, const char *name) {
  for (size_t i = 0; i < program->file_count; i++) {
    const char *path = program->files[i].path, *rest = name;
    for (; *path && *path == rest[*rest == '\\']; path++)
      rest += *rest == '\\' ? 2 : 1;
    if (!*path && *rest == '"' && program->files[i].origin == FROM_USER)
      return program->files[i].path;
  }
  return NULL;
}

TreeCalls find_tree_calls(const Expansion *program, const char *preprocessed) {
  TreeCalls calls = {0}, declared = {0};
  bool is_users = false;
  for (const char *line = preprocessed, *end; line && *line; line = end + (*end != '\0')) {
    end = line + strcspn(line, "\n");
    const char *quote = memchr(line, '"', (size_t)(end - line));
    if (string_starts_with(line, "# ") && isdigit((unsigned char)line[2]) && quote)
      is_users = marked_user_file(program, quote + 1) != NULL;
    else if (is_users)
      scan_line(&calls, &declared, line, end);
  }
  calls.changes_mesh &= !declared.changes_mesh;
  return calls;
}
