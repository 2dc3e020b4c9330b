// A grid loop on the host: the call that may queue it, and the plain C nest for when it does not.
#include "ast/print/print.h"

static void print_reduced(Printer *printer, const Loop *loop) {
  Text *out = printer->out;
  text_add(out, " tegu_sweep.reduced_count = %d; tegu_sweep.reduced = %s", loop->reductions.count,
           loop->reductions.count ? "(TeguReduced[]){" : "0;");
  EACH(Reduction, reduction, loop->reductions) {
    text_add(out, "{(void *)%s%s, %s, ", reduction->count ? "" : "&", reduction->variable->name,
             reduction_kind(out->arena, reduction));
    if (reduction->count) {
      text_add(out, "(int)(");
      print_value(printer, reduction->count);
      text_add(out, ") * ");
    }
    bool is_single = !reduction->count && type_is_number(reduction->variable->type);
    text_add(out, "%d},", is_single ? 0 : numbers_per_element(reduction));
  }
  text_add(out, "%s", loop->reductions.count ? "};" : "");
}

static void print_description(Printer *printer, const Loop *loop) {
  static const char *const kinds[] = {"CELLS",        "FACES",         "VERTICES", "LEVEL",
                                      "COARSE_LEVEL", "LEVEL_OR_LEAF", "SET",      "BOUNDARY",
                                      "POINT",        "REGION",        "ITEMS"};
  unsigned faces = 0;
  for (int part = 0; part < loop->part_count && loop->kind == LOOP_FACES; part++)
    for (int direction = 0; direction < 3; direction++)
      faces |= (unsigned)loop->parts[part].extra[direction] << direction;
  text_add(printer->out, " static TeguLoop tegu_loop = {.file = ");
  text_add_quoted(printer->out, loop->place.file);
  text_add(printer->out,
           ", .line = %d, .kind = TEGU_LOOP_%s, .faces = %u, .options = 0%s%s%s%s%s%s%s%s, "
           ".site = &tegu_sites[%d]};",
           loop->place.line, kinds[loop->kind], faces, loop->serial ? " | TEGU_SERIAL" : "",
           loop->cpu ? " | TEGU_CPU" : "", loop->gpu ? " | TEGU_GPU" : "",
           loop->overflow ? " | TEGU_OVERFLOW" : "", loop->nowarning ? " | TEGU_NOWARNING" : "",
           loop->noauto ? " | TEGU_NOAUTO" : "", loop->on_level ? " | TEGU_ON_LEVEL" : "",
           loop->bins_only ? " | TEGU_BINS_ONLY" : "", loop->number);
}

static void print_arguments(Printer *printer, const Loop *loop) {
  EACH(Node, argument, loop->arguments) {
    if (loop->kind == LOOP_POINT)
      text_add(printer->out, argument_at ? ", " : " tegu_sweep.box = &(coord){");
    else if (loop->kind == LOOP_REGION)
      text_add(printer->out, argument_at ? "; tegu_sweep.counts = " : " tegu_sweep.box = ");
    else if (loop->kind == LOOP_ITEMS)
      text_add(printer->out, " tegu_sweep.items = ");
    else
      text_add(printer->out, "%s tegu_sweep.arguments[%d] = ", argument_at ? ";" : "", argument_at);
    print_value(printer, argument);
  }
  if (loop->arguments.count)
    text_add(printer->out, loop->kind == LOOP_POINT ? "};" : ";");
}

// ---- Views. A compiler will not move the look-up of a field's storage out of a branch, so on CPU
// grids it is done here, for the handles that cannot change during the loop.

enum { MAX_VIEWS = 48 };

static bool is_at_loop_point(const Loop *loop, const Node *access) {
  return loop && access->b->kind == NODE_NAME && access->b->symbol == loop->point;
}

int view_number(const Printer *printer, const Node *access) {
  if (is_at_loop_point(printer->loop, access))
    EACH(Node, handle, printer->views)
      if (node_same_variable(handle, access->a))
        return handle_at;
  return -1;
}

static bool is_fixed(const Loop *loop, const Node *handle) {
  while (handle->kind == NODE_MEMBER)
    handle = handle->a;
  const Symbol *variable = handle->kind == NODE_NAME ? handle->symbol : NULL;
  return variable && variable->loop != loop && !variable->usage.is_changed_by_loops &&
         (variable->initializer || variable->is_parameter || variable->is_global);
}

static void find_views(Node *node, void *context) {
  Printer *printer = context;
  if (node->kind == NODE_FIELD && is_at_loop_point(printer->loop, node) &&
      is_fixed(printer->loop, node->a) && printer->views.count < MAX_VIEWS &&
      view_number(printer, node) < 0)
    list_push(printer->out->arena, &printer->views, node->a);
  node_each_child(node, find_views, printer);
}

static void print_views(Printer *printer, const Loop *loop) {
  const TranslateOptions *options = printer->unit->options;
  if (options->device || options->layers || options->tree || loop->point->is_assigned ||
      loop->point->address_taken)
    return;
  for (int part = 0; part < loop->part_count; part++)
    find_views(loop->parts[part].body, printer);
  if (printer->views.count)
    text_add(printer->out,
             " const TeguIndexing tegu_steps = tegu_indexing[tegu_run.point.level + 1];");
  EACH(Node, handle, printer->views) {
    text_add(printer->out, " const TeguView tegu_view_%d = tegu_view(tegu_run.point, ", handle_at);
    print_value(printer, handle);
    text_add(printer->out, ");");
  }
}

// ---- The nest

static bool is_parallel(const Printer *printer, const Loop *loop) {
  EACH(Reduction, reduction, loop->reductions)
    if (!type_is_number(reduced_element(reduction)))
      return false;
  return printer->unit->options->openmp && !printer->unit->options->device && !loop->serial &&
         !loop->changes_outer && loop->kind != LOOP_POINT;
}

// OpenMP's own minimum and maximum start each thread from infinity, which a loop may not expect.
static void print_extremum(Text *out, const Reduction *reduction, int number) {
  const char *name = reduction->variable->name;
  text_add(out,
           "\n#pragma omp declare reduction(tegu_extremum_%d : __typeof__(%s%s) : "
           "omp_out = omp_in %c omp_out%s ? omp_in : omp_out) initializer(omp_priv = omp_orig)",
           number, reduction->count ? "*" : "", name, reduction->op == REDUCE_MIN ? '<' : '>',
           type_is_integer(reduced_element(reduction)) ? "" : " || omp_in != omp_in");
}

static void print_pragma(Printer *printer, const Loop *loop) {
  EACH(Reduction, reduction, loop->reductions)
    if (is_extremum(reduction))
      print_extremum(printer->out, reduction, reduction_at);
  text_add(printer->out, "\n#pragma omp parallel for schedule(static)");
  if (loop->kind == LOOP_ITEMS) // two items may lie in one cell
    text_add(printer->out, " if(!tegu_writes_fields(tegu_run.binding))");
  EACH(Reduction, reduction, loop->reductions) {
    // gcc adds bools up as bytes.
    bool adds = reduction->op == REDUCE_SUM && reduced_element(reduction)->kind != TYPE_BOOL;
    if (is_extremum(reduction))
      text_add(printer->out, " reduction(tegu_extremum_%d", reduction_at);
    else
      text_add(printer->out, " reduction(%s", adds ? "+" : "||");
    text_add(printer->out, ":%s", reduction->variable->name);
    if (reduction->count) {
      text_add(printer->out, "[:");
      print_expression(printer->out, reduction->count);
    }
    text_add(printer->out, reduction->count ? "])" : ")");
  }
  text_add(printer->out, "\n");
  printer->place.file = NULL;
  print_place(printer, loop->place);
}

// A part of a face loop covers the extra points of its own direction alone.
static void print_part(Printer *printer, const Loop *loop, const Part *part) {
  Text *out = printer->out;
  if (loop->kind == LOOP_FACES) {
    text_add(out, " if (1");
    if (printer->unit->options->device)
      text_add(out, " && !(tegu_run.idle_parts >> %d & 1)", (int)(part - loop->parts));
    for (int direction = 0; direction < printer->unit->options->dimension; direction++)
      if (!part->extra[direction])
        text_add(out, " && tegu_%c < tegu_run.points.cells[%d]", 'i' + direction, direction);
    text_add(out, ")");
  }
  text_add(out, " { Point point __attribute__((unused)) = tegu_run.point;");
  for (int direction = 0; direction < printer->unit->options->dimension; direction++)
    text_add(out, " point.%c = tegu_%c;", 'i' + direction, 'i' + direction);
  text_add(out, " do ");
  print_statement(printer, part->body);
  text_add(out, " while (0); }");
}

// On a tree, each entry of the list names a cell and the faces to visit there.
static void print_list(Printer *printer, const Loop *loop) {
  Text *out = printer->out;
  text_add(out, " for (int tegu_listed = 0; tegu_listed < tegu_run.points.count; tegu_listed++) {"
                " const int tegu_entry = tegu_run.points.list[tegu_listed];");
  for (const Part *part = loop->parts; part < loop->parts + loop->part_count; part++) {
    if (loop->kind == LOOP_FACES)
      text_add(out, " if (tegu_entry >> (TEGU_FACE_SHIFT + %d) & 1)",
               part->extra[1] + 2 * part->extra[2]);
    text_add(out, " { Point point __attribute__((unused)) = tegu_listed_point(tegu_run.point, "
                  "tegu_entry); do ");
    print_statement(printer, part->body);
    text_add(out, " while (0); }");
  }
}

static void print_box(Printer *printer, const Loop *loop) {
  Text *out = printer->out;
  for (int direction = 0; direction < printer->unit->options->dimension; direction++) {
    char index = (char)('i' + direction);
    text_add(out,
             " for (int tegu_%c = tegu_run.points.low[%d]; tegu_%c < tegu_run.points.high[%d]; "
             "tegu_%c++)",
             index, direction, index, direction, index);
  }
  text_add(out, " {");
  for (int part = 0; part < loop->part_count; part++)
    print_part(printer, loop, &loop->parts[part]);
}

static void print_items(Printer *printer, const Loop *loop) {
  text_add(printer->out,
           " for (int tegu_index = 0; tegu_index < tegu_run.items->count; tegu_index++) {"
           " TeguItem %s __attribute__((unused)) = {tegu_index, tegu_run.items}; do ",
           loop->position->name);
  print_statement(printer, loop->parts[0].body);
  text_add(printer->out, " while (0);");
}

// The library holds the address of a reduced variable, which would keep it out of a register.
static bool has_running_copy(const Reduction *reduction) {
  const Symbol *variable = reduction->variable;
  return !reduction->count && !variable->is_global && !variable->usage.escapes;
}

static void print_running_copies(Printer *printer, const Loop *loop, const char *format) {
  EACH(Reduction, reduction, loop->reductions)
    for (const char *at = format; *at && has_running_copy(reduction); at++)
      if (*at == '$')
        text_add(printer->out, "%s", reduction->variable->name);
      else
        text_put(printer->out, at, 1);
}

static void print_nest(Printer *printer, const Loop *loop) {
  Text *out = printer->out;
  text_add(out, " const TeguSweep tegu_run = tegu_sweep;");
  print_views(printer, loop);
  print_running_copies(printer, loop, " __typeof__($) *tegu_total_$ = &$, $ = *tegu_total_$;");
  if (is_parallel(printer, loop))
    print_pragma(printer, loop);
  if (loop->kind == LOOP_ITEMS)
    print_items(printer, loop);
  else if (printer->unit->options->tree)
    print_list(printer, loop);
  else
    print_box(printer, loop);
  text_add(out, " };"); // or clang finds the indentation of what follows misleading
  print_running_copies(printer, loop, " *tegu_total_$ = $;");
}

static void print_region(Printer *printer, const Loop *loop) {
  text_add(printer->out,
           " while (tegu_region_next(&tegu_sweep)) { coord %s __attribute__((unused)) = "
           "tegu_sweep.position; Point point __attribute__((unused)) = tegu_sweep.point;",
           loop->position->name);
  print_statement(printer, loop->parts[0].body);
  text_add(printer->out, " }");
}

void print_loop(Printer *printer, const Loop *loop) {
  Text *out = printer->out;
  text_add(out, "{");
  print_description(printer, loop);
  text_add(out, " TeguSweep tegu_sweep; tegu_sweep.loop = &tegu_loop; tegu_sweep.captures = ");
  ir_print_captures(printer->ir, loop, out);
  text_add(out, ";");
  print_reduced(printer, loop);
  print_arguments(printer, loop);
  text_add(out, " if (tegu_loop_begin(&tegu_sweep)) {");
  printer->loop = loop;
  printer->views.count = 0;
  if (loop->kind == LOOP_REGION) {
    print_region(printer, loop);
  } else if (printer->unit->options->device) {
    text_add(out, " do {");
    print_nest(printer, loop);
    text_add(out, " } while (tegu_loop_goes_on(&tegu_sweep));");
  } else {
    print_nest(printer, loop);
  }
  printer->loop = NULL;
  print_place(printer, loop->place);
  text_add(out, "tegu_loop_end(&tegu_sweep); } }");
}
