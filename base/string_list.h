// A growing list of strings, which can serve as an argv. Start from {0}.
#ifndef TEGU_BASE_STRING_LIST_H
#define TEGU_BASE_STRING_LIST_H

#include "base/report.h"

#include <stdbool.h>

typedef struct {
  char **items; // owned, and so is each string; NULL-terminated once anything is added
  size_t count;
} StringList;

void string_list_add(StringList *list, const char *text); // copies `text`
void string_list_addf(StringList *list, const char *format, ...) TEGU_PRINTF(2, 3);
void string_list_extend(StringList *list, const StringList *more);
void string_list_release(StringList *list);

// A new string, which the caller frees.
char *string_format(const char *format, ...) TEGU_PRINTF(1, 2);
bool string_starts_with(const char *text, const char *prefix);
bool string_ends_with(const char *text, const char *suffix);
bool string_is_among(const char *text, const char *const *choices); // ended by NULL
const char *file_name(const char *path);                            // what follows the last slash

#endif
