// Lists of handles of any rank.
#include "grid/fields.h"

#include <string.h>

size_t tegu_list_length(const void *list, size_t size) {
  const int *indices = list;
  size_t length = 0;
  for (; indices && *indices >= 0; indices += size / sizeof *indices)
    length++;
  return length;
}

bool tegu_list_has(const void *list, const void *handle, size_t size) {
  for (size_t n = 0, length = tegu_list_length(list, size); n < length; n++)
    if (memcmp((const char *)list + n * size, handle, size) == 0)
      return true;
  return false;
}

void *tegu_list_insert(void *list, size_t at, const void *handles, size_t count, size_t size) {
  if (count == 0)
    return list;
  size_t length = tegu_list_length(list, size);
  char *items = tegu_reallocate(list, length + count + 1, size);
  memmove(items + (at + count) * size, items + at * size, (length - at) * size);
  memcpy(items + at * size, handles, count * size);
  memset(items + (length + count) * size, -1, size);
  return items;
}

void *tegu_list_append(void *list, const void *handles, size_t count, size_t size) {
  return tegu_list_insert(list, tegu_list_length(list, size), handles, count, size);
}
