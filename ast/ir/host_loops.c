// The report of `tegu check` on what will run on the host: each loop, why, and when.
#include "ast/ir/encoder.h"

#include <string.h>

// Where the library enters the program: an event, main() or run().
typedef struct {
  Arena *arena;
  const char *when; // as in "in event log (i++), at every step"
  List reached;     // Symbol: the functions that it calls or hands on, however indirectly
} Entry;

typedef struct {
  const Unit *unit;
  List entries; // Entry
  List notes;   // char: those made so far, since foreach_dimension() repeats loops
  Text *out;
} Report;

// ---- Who reaches a function ---------------------------------------------------------------------

static bool is_function(const Node *node) {
  return node->kind == NODE_NAME && node->symbol && node->symbol->kind == SYMBOL_FUNCTION &&
         node->symbol->definition;
}

static bool is_run(const Symbol *function) {
  return strcmp(function->name, "run") == 0;
}

static void reach(Entry *entry, const Node *name) {
  if (is_function(name) && !is_run(name->symbol) && !ir_list_has(&entry->reached, name->symbol))
    list_push(entry->arena, &entry->reached, name->symbol);
}

// A function that is only stored in a pointer runs somewhere else.
static void find_calls(Node *node, void *context) {
  if (node->kind == NODE_CALL) {
    reach(context, node->a);
    EACH(Node, argument, node->list)
      reach(context, argument);
  }
  node_each_child(node, find_calls, context);
}

// The last event of a name gives the schedule of them all.
static const char *event_in_words(const Unit *unit, const EventNote *event) {
  EACH(EventNote, other, unit->events)
    if (other->name == event->name)
      event = other;
  return arena_format(unit->arena, "in event %s (%s)%s%s", event->name, event->schedule,
                      event->how_often ? ", " : "", event->how_often ? event->how_often : "");
}

static const char *when_entered(const Unit *unit, const Symbol *function) {
  EACH(EventNote, event, unit->events)
    if (event->action == function->name)
      return event_in_words(unit, event);
  if (is_run(function))
    return "in run(), at every step";
  return strcmp(function->name, "main") == 0 ? "in main(), outside the time loop" : NULL;
}

static void add_entry(Report *report, Symbol *function) {
  Arena *arena = report->unit->arena;
  const char *when = when_entered(report->unit, function);
  if (!when)
    return;
  Entry *entry = arena_take(arena, sizeof *entry);
  *entry = (Entry){.arena = arena, .when = when};
  list_push(arena, &entry->reached, function);
  EACH(Symbol, reached, entry->reached)
    find_calls(reached->definition, entry);
  list_push(arena, &report->entries, entry);
}

// ---- Notes --------------------------------------------------------------------------------------

static bool add_if_new(Arena *arena, List *texts, const char *text) {
  EACH(char, known, *texts)
    if (strcmp(known, text) == 0)
      return false;
  list_push(arena, texts, (char *)text);
  return true;
}

static bool add_note(Report *report, Place place, const char *text) {
  Arena *arena = report->unit->arena;
  const char *line = arena_format(arena, "%s:%d: %s\n", place.file, place.line, text);
  bool is_new = add_if_new(arena, &report->notes, line);
  if (is_new)
    text_add(report->out, "%s", line);
  return is_new;
}

static void say_when(Report *report, const Symbol *function) {
  List said = {0};
  EACH(Entry, entry, report->entries)
    if (ir_list_has(&entry->reached, function) && add_if_new(entry->arena, &said, entry->when))
      text_add(report->out, "    %s\n", entry->when);
  if (!said.count)
    text_add(report->out, "    in %s(), which is reached through a pointer\n", function->name);
}

static const char *because(Arena *arena, const char *fate, Obstacle obstacle) {
  return arena_format(arena, "%s, because %s (%s:%d)", fate, obstacle.reason, obstacle.place.file,
                      obstacle.place.line);
}

// NULL for a loop that a device can run. A foreach_point() moves only a few cells, and so does a
// foreach_region() that only reads.
static const char *fate_of(Arena *arena, const Loop *loop) {
  static const char on_host[] = "note: this loop runs on the host";
  if (loop->kind == LOOP_POINT || loop->bins_only)
    return NULL;
  const Obstacle obstacle = ir_loop_obstacle(arena, loop);
  if (loop->kind == LOOP_REGION && !obstacle.reason)
    return NULL;
  if (obstacle.stops)
    return because(arena, "warning: this loop stops the run", obstacle);
  if (loop->ordinal)
    return arena_format(arena, "%s, because it uses _k", on_host);
  if (loop->serial || loop->cpu)
    return arena_format(arena, "%s, because it is marked %s", on_host,
                        loop->serial ? "serial" : "cpu");
  return obstacle.reason ? because(arena, on_host, obstacle) : NULL;
}

static void find_walk(Node *node, void *context) {
  bool *walks = context;
  *walks |= node->kind == NODE_NAME && node->symbol && strcmp(node->text, "tegu_walk_next") == 0;
  node_each_child(node, find_walk, walks);
}

static void report_function(Report *report, Symbol *function) {
  Arena *arena = report->unit->arena;
  bool walks = false;
  find_walk(function->definition, &walks);
  if (walks && add_note(report, function->definition->place,
                        "note: a foreach_cell() or foreach_leaf() below runs on the host"))
    say_when(report, function);
  if (strncmp(function->name, "tegu_ghost_", strlen("tegu_ghost_")) != 0)
    return;
  const Obstacle obstacle = ir_condition_obstacle(arena, function);
  if (obstacle.reason &&
      add_note(report, function->definition->place,
               because(arena, "note: this boundary condition runs on the host", obstacle)))
    text_add(report->out, "    whenever the field has changed and a loop reads its neighbours\n");
}

static bool is_used_function(const Node *item) {
  return item->kind == NODE_FUNCTION && item->symbol->is_reachable;
}

void ir_report_host_loops(const Ir *ir, Text *out) {
  Report report = {.unit = ir->unit, .out = out};
  EACH(Node, item, ir->unit->items)
    if (is_used_function(item))
      add_entry(&report, item->symbol);
  EACH(Site, site, ir->sites) {
    const char *fate = fate_of(ir->arena, site->loop);
    if (!fate || !add_note(&report, site->loop->place, fate))
      continue;
    say_when(&report, site->loop->function);
    const Obstacle obstacle = ir_loop_obstacle(ir->arena, site->loop);
    if (obstacle.relief && !obstacle.stops)
      text_add(out, "    on all but small grids, %s\n", obstacle.relief);
  }
  EACH(Node, item, ir->unit->items)
    if (is_used_function(item))
      report_function(&report, item->symbol);
}
