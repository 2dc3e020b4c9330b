// The IR of a whole unit: its loops, the functions that they can reach, and their tables.
#include "ast/ir/encoder.h"

// ---- What a loop captures -----------------------------------------------------------------------

typedef struct {
  Arena *arena;
  List own, *captures; // Symbol
} Search;

static void find_captures(Node *node, void *context);

static void find_in_lengths(const Type *type, Search *search) {
  for (; type && (type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER); type = type->base)
    if (type->kind == TYPE_ARRAY && type->length < 0 && type->length_node)
      find_captures(type->length_node, search);
}

static void find_captures(Node *node, void *context) {
  Search *search = context;
  Symbol *symbol = node->symbol;
  if (node->kind == NODE_DECLARATION && symbol)
    list_push(search->arena, &search->own, symbol);
  if (node->kind == NODE_NAME && symbol && symbol->kind == SYMBOL_VARIABLE && !symbol->is_global &&
      !ir_list_has(&search->own, symbol) && !ir_list_has(search->captures, symbol)) {
    list_push(search->arena, search->captures, symbol);
    find_in_lengths(symbol->type, search);
  }
  node_each_child(node, find_captures, search);
}

static void list_captures(Ir *ir, Site *site) {
  const Loop *loop = site->loop;
  Search search = {.arena = ir->arena, .captures = &site->captures};
  list_push(ir->arena, &search.own, loop->point);
  if (loop->position)
    list_push(ir->arena, &search.own, loop->position);
  EACH(Reduction, reduction, loop->reductions) {
    bool gives_start = is_extremum(reduction) && !reduction->variable->is_global;
    if (!gives_start)
      list_push(ir->arena, &search.own, reduction->variable);
    else if (!ir_list_has(&site->captures, reduction->variable))
      list_push(ir->arena, &site->captures, reduction->variable);
    if (reduction->count)
      find_captures(reduction->count, &search);
  }
  for (int part = 0; part < loop->part_count; part++)
    find_captures(loop->parts[part].body, &search);
}

// ---- Loops and functions ------------------------------------------------------------------------

static void write_variables(Ir *ir, Text *out, const List *symbols) {
  text_add(out, "(%d", IR_LIST);
  EACH(Symbol, symbol, *symbols) {
    ir_write_variable(ir, out, symbol);
  }
  text_add(out, ")");
}

static void write_loop(Ir *ir, Text *out, const Site *site) {
  const Loop *loop = site->loop;
  text_add(out, "(%do%dx%d", IR_LOOP, loop->nowarning, loop->kind == LOOP_FACES);
  ir_write_place(ir, out, loop->place, (Place){0});
  ir_write_variable(ir, out, loop->point);
  write_variables(ir, out, &site->captures);
  text_add(out, "(%d", IR_LIST);
  EACH(Reduction, reduction, loop->reductions) {
    text_add(out, "(%do%d", IR_REDUCTION, reduction->op);
    ir_write_variable(ir, out, reduction->variable);
    ir_write_node(ir, out, reduction->count, loop->place);
    text_add(out, ")");
  }
  text_add(out, ")(%d", IR_LIST);
  for (const Part *part = loop->parts; part < loop->parts + loop->part_count; part++) {
    text_add(out, "(%dv%d", IR_PART, part->extra[0] | part->extra[1] << 1 | part->extra[2] << 2);
    ir_write_node(ir, out, part->body, loop->place);
    text_add(out, ")");
  }
  text_add(out, ")");
  if (loop->position)
    ir_write_variable(ir, out, loop->position);
  else
    text_add(out, "_");
  text_add(out, ")");
}

static bool holds_loop(const Ir *ir, const Symbol *function) {
  EACH(Loop, loop, ir->unit->loops) {
    if (loop->function == function)
      return true;
  }
  return false;
}

static void write_function(Ir *ir, const Name *name) {
  Text *out = ir->texts.items[name->number];
  const Symbol *symbol = name->symbol;
  const Node *definition = symbol->definition;
  if (definition && (symbol->is_system || holds_loop(ir, symbol)))
    definition = NULL;
  const Type *type = definition && definition->type ? definition->type : symbol->type;
  int result = ir_type(ir, type ? type->base : NULL);
  text_add(out, "(%dt%d%s", IR_FUNCTION, result, symbol->is_system ? "x1" : "");
  if (definition)
    ir_write_place(ir, out, definition->place, (Place){0});
  // A nested function must not pass for the one of <math.h> that it hides.
  bool is_nested = symbol->type && !symbol->is_global;
  ir_write_string(out, is_nested ? arena_format(ir->arena, "the nested function %s", symbol->name)
                                 : symbol->name);
  write_variables(ir, out, definition ? &type->parameters : &(List){0});
  ir_write_node(ir, out, definition ? definition->a : NULL,
                definition ? definition->place : (Place){0});
  text_add(out, ")");
}

// Conditions, restrictions and prolongations take a Point, and are called by the library.
static bool may_be_called(const Ir *ir, const Symbol *function) {
  const List *parameters = &function->type->parameters;
  if (parameters->count && type_role(((Symbol *)parameters->items[0])->type) == ROLE_POINT)
    return true;
  EACH(Type, called, ir->indirect) {
    if (called->base->kind == function->type->base->kind &&
        (!called->has_prototype || called->parameters.count == parameters->count))
      return true;
  }
  return false;
}

// Finds the functions that are named other than to call them.
typedef struct {
  Arena *arena;
  List functions; // Symbol
} Pointed;

static void find_pointed(Node *node, void *context) {
  Pointed *pointed = context;
  Symbol *symbol = node->symbol;
  if (node->kind == NODE_NAME && symbol && symbol->kind == SYMBOL_FUNCTION && symbol->is_global &&
      symbol->address_taken && !ir_list_has(&pointed->functions, symbol))
    list_push(pointed->arena, &pointed->functions, symbol);
  node_each_child(node, find_pointed, pointed);
}

static void write_functions(Ir *ir) {
  Pointed pointed = {.arena = ir->arena};
  EACH(Node, item, ir->unit->items) {
    if (item->symbol && item->symbol->is_reachable)
      find_pointed(item, &pointed);
  }
  int written = 0;
  do {
    while (written < ir->unwritten.count)
      write_function(ir, ir->unwritten.items[written++]);
    EACH(Symbol, function, pointed.functions) {
      if (may_be_called(ir, function))
        ir_take_address(ir, ir_name(ir, function));
    }
  } while (written < ir->unwritten.count);
}

static void write_tables(Ir *ir, Text *out) {
  text_add(out, "(%dv%dx%d(%d", IR_UNIT, ir->variable_count, ir->types.count, IR_LIST);
  EACH(char, file, ir->files) {
    text_add(out, "(%d", IR_LIST);
    ir_write_string(out, file);
    text_add(out, ")");
  }
  text_add(out, ")(%d", IR_LIST);
  EACH(Text, type, ir->types) {
    text_put(out, type->chars, type->length);
  }
  text_add(out, "))");
}

Ir *ir_build(Unit *unit) {
  Ir *ir = arena_take(unit->arena, sizeof *ir);
  ir->unit = unit;
  ir->arena = unit->arena;
  Text *tables = ir_new_text(ir, &ir->texts);
  ir_type(ir, type_basic(TYPE_INT, false)); // the type of nodes that name none
  EACH(Loop, loop, unit->loops) {
    Site *site = arena_take(ir->arena, sizeof *site);
    *site = (Site){.loop = loop, .text = ir->texts.count};
    list_push(ir->arena, &ir->sites, site);
    list_captures(ir, site);
    write_loop(ir, ir_new_text(ir, &ir->texts), site);
  }
  write_functions(ir);
  write_tables(ir, tables);
  return ir;
}

// ---- Printing -----------------------------------------------------------------------------------

void ir_print_sites(const Ir *ir, Text *out) {
  text_add(out, "static TeguUnit tegu_unit;\n");
  if (!ir->sites.count)
    return;
  text_add(out, "static TeguSite tegu_sites[] = {\n");
  EACH(Site, site, ir->sites) {
    text_add(out, "  [%d] = {&tegu_unit, %d, 0},\n", site->loop->number, site->text);
  }
  text_add(out, "};\n");
}

void ir_print_captures(const Ir *ir, const Loop *loop, Text *out) {
  text_add(out, "(void *const[]){");
  EACH(Site, site, ir->sites) {
    if (site->loop != loop)
      continue;
    EACH(Symbol, symbol, site->captures) {
      text_add(out, "(void *)&%s, ", symbol->name);
    }
  }
  text_add(out, "0}");
}

void ir_print_unit(const Ir *ir, Text *out) {
  text_add(out, "static const char *const tegu_ir_texts[] = {\n");
  EACH(Text, text, ir->texts) {
    text_add_quoted(out, text->chars);
    text_add(out, ",\n");
  }
  text_add(out, "};\nstatic void *const tegu_ir_globals[] = {");
  EACH(Name, name, ir->globals) {
    text_add(out, "(void *)&%s, ", name->symbol->name);
  }
  text_add(out, "0};\nstatic void (*const tegu_ir_functions[])(void) = {");
  EACH(Name, name, ir->functions) {
    text_add(out, "(void (*)(void))%s, ", name->symbol->name);
  }
  text_add(out, "0};\nstatic const int tegu_ir_function_texts[] = {");
  EACH(Name, name, ir->functions) {
    text_add(out, "%d, ", name->number);
  }
  text_add(out,
           "0};\nstatic TeguUnit tegu_unit = {tegu_ir_texts, %d, tegu_ir_globals, "
           "tegu_ir_functions, tegu_ir_function_texts, %d, 0};\n"
           "__attribute__((constructor)) static void tegu_ir_register(void) {\n"
           "  tegu_unit_register(&tegu_unit);\n}\n",
           ir->texts.count, ir->functions.count);
}
