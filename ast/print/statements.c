// Statements, declarations and the file as a whole.
#include "ast/print/print.h"

#include <string.h>

static void print_marker(Printer *printer, Place place, bool is_system) {
  text_add(printer->out, "\n# %d ", place.line > 0 ? place.line : 1);
  text_add_quoted(printer->out, place.file);
  text_add(printer->out, "%s\n", is_system ? " 3" : "");
  printer->place = place;
}

void print_place(Printer *printer, Place place) {
  enum { MAX_BLANK_LINES = 4 };
  int ahead = place.line - printer->place.line;
  if (!printer->unit)
    return;
  if (place.file != printer->place.file || ahead < 0 || ahead > MAX_BLANK_LINES)
    print_marker(printer, place, false);
  else
    text_add(printer->out, "%.*s", ahead ? ahead : 1, ahead ? "\n\n\n\n" : " ");
  printer->place = place;
}

// Basilisk's solvers pass the addresses of numbers that were never set, to functions that compare
// them. What the stack happens to hold may be a NaN, which would trap.
static bool starts_as_zero(const Node *node) {
  const Symbol *symbol = node->symbol;
  return symbol->kind == SYMBOL_VARIABLE && symbol->address_taken && !symbol->is_global &&
         (node->type->kind == TYPE_FLOAT || node->type->kind == TYPE_DOUBLE);
}

static void print_declaration(Printer *printer, const Node *node) {
  Text *out = printer->out;
  const Symbol *symbol = node->symbol;
  text_add(out, "%s", node->text);
  if (node->kind == NODE_FUNCTION && node->attributes)
    text_add(out, "%s ", node->attributes);
  print_declarator(out, node->type, symbol->name);
  if (node->kind == NODE_FUNCTION) {
    print_statement(printer, node->a);
    return;
  }
  if (node->attributes)
    text_add(out, " %s", node->attributes);
  if (symbol->usage.may_be_unused || (symbol->is_global && symbol->is_static))
    text_add(out, " __attribute__((unused))");
  if (node->a) {
    text_add(out, " = ");
    print_value(printer, node->a);
  } else if (starts_as_zero(node)) {
    text_add(out, " = 0");
  }
  text_add(out, ";");
}

static void print_definition(Printer *printer, const Node *node) {
  Text *out = printer->out;
  if (node->operand->record) {
    print_record(out, node->operand->record);
    text_add(out, ";");
    return;
  }
  text_add(out, "%s {", node->operand->spelling);
  EACH(Node, enumerator, node->list) {
    text_add(out, " %s%s", enumerator->symbol->name, enumerator->a ? " = " : "");
    if (enumerator->a)
      print_value(printer, enumerator->a);
    text_add(out, ",");
  }
  text_add(out, " };");
}

// `first` is the statement that goes back into the first clause, or NULL.
static void print_for(Printer *printer, const Node *first, const Node *node) {
  text_add(printer->out, first ? "for (" : "for (;");
  if (first)
    print_statement(printer, first);
  if (node->a)
    print_condition(printer, node->a);
  text_add(printer->out, "; ");
  if (node->c)
    print_effect(printer, node->c);
  text_add(printer->out, ")");
  print_statement(printer, node->b);
}

static void print_block(Printer *printer, const Node *block) {
  text_add(printer->out, "{");
  const Node *before = NULL;
  EACH(Node, statement, block->list) {
    // OpenMP's pragmas need the loop after them in its usual form.
    bool is_loop = before && before->kind == NODE_VERBATIM && strstr(before->text, "#pragma") &&
                   statement->kind == NODE_BLOCK && statement->list.count == 2 &&
                   ((Node *)statement->list.items[1])->kind == NODE_FOR;
    if (is_loop) {
      print_place(printer, statement->place);
      print_for(printer, statement->list.items[0], statement->list.items[1]);
    } else
      print_statement(printer, statement);
    before = statement;
  }
  text_add(printer->out, " }");
}

static void print_headed(Printer *printer, const char *keyword, const Node *node) {
  text_add(printer->out, "%s (", keyword);
  print_condition(printer, node->a);
  text_add(printer->out, ")");
}

static void print_case(Printer *printer, const Node *node) {
  text_add(printer->out, node->a ? "case " : "default");
  if (node->a)
    print_value(printer, node->a);
  if (node->b) {
    text_add(printer->out, " ... ");
    print_value(printer, node->b);
  }
  text_add(printer->out, ":;");
}

static void print_verbatim(Printer *printer, const Node *node) {
  text_put(printer->out, node->text, strlen(node->text));
  if (strchr(node->text, '\n'))
    printer->place.file = NULL;
}

void print_statement(Printer *printer, const Node *node) {
  Text *out = printer->out;
  if (node->kind != NODE_BLOCK)
    print_place(printer, node->place);
  switch (node->kind) {
  case NODE_BLOCK:
    print_block(printer, node);
    break;
  case NODE_DECLARATION:
  case NODE_FUNCTION:
    print_declaration(printer, node);
    break;
  case NODE_DEFINE_TYPE:
    print_definition(printer, node);
    break;
  case NODE_IF:
  case NODE_SWITCH:
    print_headed(printer, node->kind == NODE_IF ? "if" : "switch", node);
    print_statement(printer, node->b);
    if (node->c) {
      const Node *only = node->c->list.count == 1 ? node->c->list.items[0] : NULL;
      text_add(out, " else ");
      print_statement(printer, only && only->kind == NODE_IF ? only : node->c);
    }
    break;
  case NODE_FOR:
    print_for(printer, NULL, node);
    break;
  case NODE_DO:
    text_add(out, "do ");
    print_statement(printer, node->b);
    print_headed(printer, " while", node);
    text_add(out, ";");
    break;
  case NODE_CASE:
    print_case(printer, node);
    break;
  case NODE_LABEL:
  case NODE_GOTO:
    text_add(out, node->kind == NODE_LABEL ? "%s:;" : "goto %s;", node->text);
    break;
  case NODE_BREAK:
  case NODE_CONTINUE:
    text_add(out, node->kind == NODE_BREAK ? "break;" : "continue;");
    break;
  case NODE_LOOP:
    if (printer->unit)
      print_loop(printer, node->loop);
    break;
  case NODE_VERBATIM:
    print_verbatim(printer, node);
    break;
  default:
    text_add(out, "%s", node->kind == NODE_RETURN ? "return " : "");
    if (node->a)
      print_effect(printer, node->a);
    text_add(out, ";");
  }
}

// Declarations of what is defined elsewhere cost little, and the IR's tables may need them.
static bool is_printed(const Node *item) {
  const Symbol *symbol = item->symbol;
  if (!symbol || symbol->is_reachable || symbol->kind == SYMBOL_TYPEDEF)
    return true;
  return symbol->kind == SYMBOL_FUNCTION && !symbol->definition && !symbol->is_static;
}

// The flag of a system header keeps the compiler's warnings off its text.
static void print_system_item(Printer *printer, const Node *item, const Node *before) {
  if (!before || before->kind != NODE_VERBATIM || !before->integer ||
      before->place.file != item->place.file)
    print_marker(printer, item->place, true);
  text_put(printer->out, item->text, strlen(item->text));
  text_put(printer->out, "\n", 1);
  printer->place.file = NULL;
}

void print_unit(Text *out, const Unit *unit, const Ir *ir) {
  Printer printer = {.out = out, .unit = unit, .ir = ir};
  const Symbol *first_with_loop =
      unit->loops.count ? ((Loop *)unit->loops.items[0])->function : NULL;
  const Node *before = NULL;
  EACH(Node, item, unit->items) {
    if (!is_printed(item))
      continue;
    if (item->kind == NODE_FUNCTION && item->symbol == first_with_loop) {
      print_marker(&printer, item->place, false);
      ir_print_sites(ir, out);
      printer.place.file = NULL;
    }
    if (item->kind == NODE_VERBATIM && item->integer)
      print_system_item(&printer, item, before);
    else
      print_statement(&printer, item);
    before = item;
  }
  print_marker(&printer, (Place){"<tegu>", 1}, false);
  if (!first_with_loop)
    ir_print_sites(ir, out);
  ir_print_unit(ir, out);
  text_add(out, "\n");
}
