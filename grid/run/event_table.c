// The table of events that a program may search, and through which it may move an event.
#include "base/report.h"
#include "grid/run/schedule.h"

static TeguEventEntry *entries;
static TeguFiring *shown; // what the entries held when the program last got its turn

void tegu_reconcile_event_table(void) {
  for (int n = 0; entries && n < tegu_chain_count; n++) {
    TeguFiring *next = &tegu_chains[n].next;
    if (entries[n].i != shown[n].i || entries[n].t != shown[n].t)
      tegu_chains[n].over = tegu_chains[n].missed = false;
    if (entries[n].i != shown[n].i)
      next->i = entries[n].i;
    if (entries[n].t != shown[n].t)
      next->t = entries[n].t;
    entries[n].i = next->i, entries[n].t = next->t;
    shown[n] = *next;
  }
}

TeguEventEntry *tegu_event_table(void) {
  if (tegu_build_chains())
    tegu_start_schedules();
  if (!entries) {
    entries = tegu_allocate((size_t)tegu_chain_count + 1, sizeof *entries);
    shown = tegu_allocate((size_t)tegu_chain_count + 1, sizeof *shown);
    for (int n = 0; n < tegu_chain_count; n++) {
      const TeguEvent *event = tegu_chains[n].newest;
      entries[n] = (TeguEventEntry){.name = event->name, .file = event->file, .line = event->line};
    }
    entries[tegu_chain_count].last = true;
  }
  tegu_reconcile_event_table();
  return entries;
}
