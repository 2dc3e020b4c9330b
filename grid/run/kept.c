#include "grid/kept.h"

#include "grid/fields.h"
#include "grid/staleness.h"

#include <stdlib.h>
#include <string.h>

// A variable's record holds the value that it had when it was first named.
static TeguRecords variables;
static void **addresses;
static TeguRecords restored; // all variables of the latest snapshot, named by the program or not

static scalar *kept_fields;

static scalar *resumed_fields;
static uint64_t resumed_at;

void tegu_kept_forget(void) {
  tegu_records_clear(&variables);
  tegu_records_clear(&restored);
  free(kept_fields);
  kept_fields = NULL;
  tegu_mark_resumed(NULL);
}

static bool take_restored(const TeguRecord *variable, void *address) {
  const void *value =
      tegu_records_find(&restored, TEGU_RECORD_VARIABLE, variable->name, variable->size);
  if (value)
    memcpy(address, value, variable->size);
  return value != NULL;
}

bool tegu_keep_bytes(const char *name, void *address, size_t size) {
  for (size_t at = 0; at < variables.count; at++)
    if (strcmp(variables.items[at].name, name) == 0) {
      if (addresses[at] != address || variables.items[at].size != size)
        tegu_fatal("tegu_keep() is given the name '%s' for two variables", name);
      return false;
    }
  tegu_records_put(&variables, TEGU_RECORD_VARIABLE, name, address, size);
  addresses = tegu_reallocate(addresses, variables.count, sizeof *addresses);
  addresses[variables.count - 1] = address;
  return take_restored(&variables.items[variables.count - 1], address);
}

void tegu_kept_save(TeguRecords *records) {
  for (size_t at = 0; at < restored.count; at++) {
    const TeguRecord *value = &restored.items[at];
    tegu_records_put(records, value->kind, value->name, value->bytes, value->size);
  }
  for (size_t at = 0; at < variables.count; at++) {
    const TeguRecord *variable = &variables.items[at];
    tegu_records_put(records, variable->kind, variable->name, addresses[at], variable->size);
  }
}

void tegu_kept_load(const TeguRecords *records, bool starting) {
  tegu_records_clear(&restored);
  for (size_t at = 0; at < records->count; at++) {
    const TeguRecord *value = &records->items[at];
    if (value->kind == TEGU_RECORD_VARIABLE)
      tegu_records_put(&restored, value->kind, value->name, value->bytes, value->size);
  }
  for (size_t at = 0; at < variables.count; at++) {
    const TeguRecord *variable = &variables.items[at];
    if (!starting || memcmp(addresses[at], variable->bytes, variable->size) == 0)
      take_restored(variable, addresses[at]);
  }
}

void tegu_keep_list(const scalar *list) {
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (!tegu_is_kept(*s))
      kept_fields = tegu_list_append(kept_fields, s, 1, sizeof *s);
}

bool tegu_is_kept(scalar s) {
  return tegu_list_has(kept_fields, &(scalar){s.i - tegu_layer_of(s)}, sizeof s);
}

void tegu_mark_resumed(const scalar *list) {
  free(resumed_fields);
  resumed_fields = tegu_list_append(NULL, list, tegu_list_length(list, sizeof *list), sizeof *list);
  resumed_at = tegu_write_clock();
}

bool tegu_list_is_resumed(const scalar *list) {
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (!tegu_is_constant(*s) &&
        (!tegu_list_has(resumed_fields, s, sizeof *s) || tegu_written_since(*s, resumed_at)))
      return false;
  return resumed_fields != NULL;
}
