#include "cache/entry.h"

#include <stdio.h>
#include <string.h>
#include <zlib.h>

#define FORMAT "tegu-kc1"

static uint32_t add_to_crc(uint32_t crc, TeguBytes data) {
  return data.size ? (uint32_t)crc32_z(crc, (const Bytef *)data.bytes, data.size) : crc;
}

void tegu_entry_name(TeguBytes key, char name[TEGU_ENTRY_NAME_SIZE]) {
  uint32_t adler = (uint32_t)adler32_z(1, (const Bytef *)key.bytes, key.size);
  snprintf(name, TEGU_ENTRY_NAME_SIZE, "%08x-%08x", adler, add_to_crc(0, key));
}

bool tegu_is_entry_name(const char *name) {
  static const char digits[] = "0123456789abcdef";
  return strspn(name, digits) == 8 && name[8] == '-' && strspn(name + 9, digits) == 8 && !name[17];
}

TeguEntryHeader tegu_entry_header(TeguEntry entry) {
  TeguEntryHeader header = {.key_size = (uint32_t)entry.key.size,
                            .value_size = (uint32_t)entry.value.size,
                            .checksum = add_to_crc(add_to_crc(0, entry.key), entry.value)};
  memcpy(header.format, FORMAT, sizeof header.format);
  return header;
}

const char *tegu_entry_parse(TeguBytes file, TeguEntry *entry) {
  TeguEntryHeader header;
  if (file.size < sizeof header)
    return "it is shorter than a header";
  memcpy(&header, file.bytes, sizeof header);
  if (memcmp(header.format, FORMAT, sizeof header.format) != 0)
    return "it has another format";
  if ((uint64_t)header.key_size + header.value_size != file.size - sizeof header)
    return "its length is wrong";
  entry->key = (TeguBytes){file.bytes + sizeof header, header.key_size};
  entry->value = (TeguBytes){entry->key.bytes + header.key_size, header.value_size};
  return tegu_entry_header(*entry).checksum == header.checksum ? NULL : "its checksum is wrong";
}
