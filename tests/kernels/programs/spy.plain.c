// Linked with --wrap=tegu_bind, it prints the slots of each body, and keeps the texts in a file.
#include "gpu/specialise.h"

#include <stdio.h>

const TeguBinding *__real_tegu_bind(TeguSite *site, void *const *captures, const void *point,
                                    unsigned flags);
const TeguBinding *__wrap_tegu_bind(TeguSite *site, void *const *captures, const void *point,
                                    unsigned flags);

static void print_slot(const TeguSlot *slot) {
  static const char *const anchors[] = {"", "parent ", "child ", "origin "};
  const char *written = slot->covered_by ? " always" : slot->writes_cell ? " sometimes" : "";
  printf(" (%s%d:%d,%d:%d%s%s%s%s)", anchors[slot->anchor], slot->low[0], slot->high[0],
         slot->low[1], slot->high[1], slot->reads_cell ? " read" : "", written,
         slot->reads_dynamic ? " dynamic" : "", slot->stores ? " stores" : "");
}

const TeguBinding *__wrap_tegu_bind(TeguSite *site, void *const *captures, const void *point,
                                    unsigned flags) {
  static const TeguBody *previous;
  const TeguBinding *binding = __real_tegu_bind(site, captures, point, flags);
  const TeguBody *body = binding->body;
  if (body == previous) {
    printf(" same\n");
    return binding;
  }
  previous = body;
  for (int slot = 0; slot < body->slot_count; slot++)
    print_slot(&body->slots[slot]);
  printf("%s%s\n", body->by_parity ? " by parity" : "", body->parts[0].colour ? " coloured" : "");
  FILE *texts = fopen("texts", "a");
  for (int part = 0; part < body->part_count; part++)
    fputs(body->parts[part].text, texts);
  fclose(texts);
  return binding;
}
