// Expressions and statements, as IR text.
#include "ast/ir/encoder.h"

_Static_assert((int)OP_AND == (int)IR_AND && (int)OP_DECREMENT == (int)IR_DECREMENT,
               "the IR numbers operators as the tree does");

bool ir_list_has(const List *list, const void *item) {
  for (int i = 0; i < list->count; i++)
    if (list->items[i] == item)
      return true;
  return false;
}

Text *ir_new_text(Ir *ir, List *list) {
  Text *text = arena_take(ir->arena, sizeof *text);
  text->arena = ir->arena;
  list_push(ir->arena, list, text);
  return text;
}

void ir_take_address(Ir *ir, Name *name) {
  if (name->address)
    return;
  List *list = name->symbol->kind == SYMBOL_FUNCTION ? &ir->functions : &ir->globals;
  list_push(ir->arena, list, name);
  name->address = list->count;
}

Name *ir_name(Ir *ir, Symbol *symbol) {
  if (symbol->mark)
    return ir->names.items[symbol->mark - 1];
  Name *name = arena_take(ir->arena, sizeof *name);
  name->symbol = symbol;
  list_push(ir->arena, &ir->names, name);
  symbol->mark = ir->names.count;
  if (symbol->kind == SYMBOL_FUNCTION) {
    name->number = ir->texts.count;
    ir_new_text(ir, &ir->texts);
    list_push(ir->arena, &ir->unwritten, name);
  } else {
    name->number = ir->variable_count++;
  }
  return name;
}

void ir_write_string(Text *out, const char *chars) {
  text_add(out, "s%zu:%s", strlen(chars), chars);
}

void ir_write_place(Ir *ir, Text *out, Place place, Place parent) {
  if (!place.file)
    return;
  if (place.file != parent.file) {
    int index = 0;
    while (index < ir->files.count && ir->files.items[index] != place.file)
      index++;
    if (index == ir->files.count)
      list_push(ir->arena, &ir->files, (void *)place.file);
    text_add(out, "f%d", index);
  }
  if (place.line != parent.line)
    text_add(out, "l%d", place.line);
}

static bool is_constant_number(const Type *type) {
  bool is_const = type->is_const;
  for (; type->kind == TYPE_ARRAY; type = type->base)
    is_const |= type->base->is_const;
  return is_const && !type->is_volatile && type_role(type) == ROLE_NONE;
}

void ir_write_variable(Ir *ir, Text *out, Symbol *symbol) {
  Name *name = ir_name(ir, symbol);
  int type = ir_type(ir, symbol->type);
  text_add(out, "(%dt%dv%d", IR_VARIABLE, type, name->number);
  if (symbol->is_global) {
    ir_take_address(ir, name);
    text_add(out, "x%do%d", name->address, is_constant_number(symbol->type));
  }
  ir_write_string(out, symbol->name ? symbol->name : "");
  text_add(out, ")");
}

// Writes the start of a node, up to where its own tags go.
static void begin(Ir *ir, Text *out, IrKind kind, const Node *node, Place parent) {
  int type = node->kind < NODE_BLOCK ? ir_type(ir, node->type) : 0;
  text_add(out, "(%d", kind);
  if (type)
    text_add(out, "t%d", type);
  ir_write_place(ir, out, node->place, parent);
}

static Place place_within(const Node *node, Place parent) {
  return node->place.file ? node->place : parent;
}

static void write_list(Ir *ir, Text *out, const Node *node, Place parent) {
  EACH(Node, item, node->list) {
    ir_write_node(ir, out, item, place_within(node, parent));
  }
}

static void write_opaque(Ir *ir, Text *out, const Node *node, Place parent, const char *reason) {
  begin(ir, out, IR_OPAQUE, node, parent);
  ir_write_string(out, reason);
  if (node->kind == NODE_OPAQUE)
    write_list(ir, out, node, parent);
  else if (node->kind == NODE_MEMBER)
    ir_write_node(ir, out, node->a, place_within(node, parent));
  text_add(out, ")");
}

static void write_number(Ir *ir, Text *out, IrKind kind, const Node *node, int64_t value) {
  begin(ir, out, kind, node, node->place);
  text_add(out, "v%lld)", (long long)value);
}

static void write_name(Ir *ir, Text *out, const Node *node, Place parent, bool is_called) {
  Symbol *symbol = node->symbol;
  if (!symbol && is_called) { // a built-in, or a function that was never declared
    symbol = arena_take(ir->arena, sizeof *symbol);
    *symbol = (Symbol){.kind = SYMBOL_FUNCTION, .name = node->text};
  }
  if (!symbol || (symbol->is_system && symbol->kind == SYMBOL_VARIABLE)) {
    write_opaque(ir, out, node, parent, arena_format(ir->arena, "it uses %s", node->text));
  } else if (symbol->kind == SYMBOL_FUNCTION && !symbol->is_global && !is_called) {
    write_opaque(ir, out, node, parent,
                 arena_format(ir->arena, "it uses the nested function %s", node->text));
  } else if (symbol->kind == SYMBOL_ENUMERATOR) {
    write_number(ir, out, IR_INTEGER, node, symbol->value);
  } else if (symbol->kind == SYMBOL_FUNCTION) {
    Name *name = ir_name(ir, symbol);
    if (!is_called)
      ir_take_address(ir, name);
    begin(ir, out, IR_CALLEE, node, parent);
    text_add(out, "v%dx%d)", name->number, name->address);
  } else {
    ir_write_variable(ir, out, symbol);
  }
}

static void write_call(Ir *ir, Text *out, const Node *node, Place parent) {
  const Node *callee = node->a;
  begin(ir, out, IR_CALL, node, parent);
  if (callee->kind == NODE_NAME && (!callee->symbol || callee->symbol->kind == SYMBOL_FUNCTION)) {
    write_name(ir, out, callee, place_within(node, parent), true);
  } else {
    Type *type = callee->type->kind == TYPE_POINTER ? callee->type->base : callee->type;
    if (type->kind == TYPE_FUNCTION)
      list_push(ir->arena, &ir->indirect, type);
    ir_write_node(ir, out, callee, place_within(node, parent));
  }
  write_list(ir, out, node, parent);
  text_add(out, ")");
}

static void write_sizeof(Ir *ir, Text *out, const Node *node, Place parent) {
  int64_t size;
  if (node_constant(node, &size)) {
    write_number(ir, out, IR_INTEGER, node, size);
  } else if (node->operand && node->operand->kind == TYPE_ARRAY) {
    int type = ir_type(ir, node->operand);
    begin(ir, out, IR_SIZEOF, node, parent);
    text_add(out, "(%dt%d))", IR_LIST, type);
  } else {
    write_opaque(ir, out, node, parent, "it needs the size of a type that only the host has");
  }
}

// NODE_FIELD and NODE_MOVE.
static void write_stencil(Ir *ir, Text *out, const Node *node, Place parent) {
  begin(ir, out, node->kind == NODE_FIELD ? IR_FIELD : IR_MOVE, node, parent);
  text_add(out, "o%d", node->anchor);
  ir_write_node(ir, out, node->b, place_within(node, parent));
  write_list(ir, out, node, parent);
  if (node->kind == NODE_FIELD)
    ir_write_node(ir, out, node->a, place_within(node, parent));
  text_add(out, ")");
}

static void write_declaration(Ir *ir, Text *out, const Node *node, Place parent) {
  Symbol *symbol = node->symbol;
  if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->is_global) {
    text_add(out, "(%d)", IR_BLOCK);
    return;
  }
  bool changes =
      !is_constant_number(symbol->type) && (symbol->is_assigned || symbol->address_taken);
  begin(ir, out, IR_DECLARATION, node, parent);
  if (symbol->is_static)
    text_add(out, "o%d", changes ? IR_STATIC : IR_STATIC_CONSTANT);
  ir_write_variable(ir, out, symbol);
  ir_write_node(ir, out, node->a, place_within(node, parent));
  text_add(out, ")");
}

// The nodes that differ only in their kind and in how many of a, b and c they have.
static void write_regular(Ir *ir, Text *out, const Node *node, Place parent) {
  static const struct {
    IrKind kind;
    int children;
  } shapes[NODE_FUNCTION + 1] = {[NODE_UNARY] = {IR_UNARY, 1},
                                 [NODE_POSTFIX] = {IR_POSTFIX, 1},
                                 [NODE_BINARY] = {IR_BINARY, 2},
                                 [NODE_ASSIGN] = {IR_ASSIGN, 2},
                                 [NODE_CONDITIONAL] = {IR_CONDITIONAL, 3},
                                 [NODE_MEMBER] = {IR_MEMBER, 1},
                                 [NODE_INDEX] = {IR_INDEX, 2},
                                 [NODE_CAST] = {IR_CAST, 1},
                                 [NODE_LITERAL] = {IR_LITERAL, 1},
                                 [NODE_BRACES] = {IR_BRACES, 0},
                                 [NODE_ENTRY] = {IR_ENTRY, 1},
                                 [NODE_STATEMENTS] = {IR_STATEMENTS, 1},
                                 [NODE_ASSERT] = {IR_ASSERT, 1},
                                 [NODE_BLOCK] = {IR_BLOCK, 0},
                                 [NODE_IF] = {IR_IF, 3},
                                 [NODE_FOR] = {IR_FOR, 3},
                                 [NODE_DO] = {IR_DO, 3},
                                 [NODE_SWITCH] = {IR_SWITCH, 2},
                                 [NODE_CASE] = {IR_CASE, 2},
                                 [NODE_LABEL] = {IR_LABEL, 0},
                                 [NODE_GOTO] = {IR_GOTO, 0},
                                 [NODE_BREAK] = {IR_BREAK, 0},
                                 [NODE_CONTINUE] = {IR_CONTINUE, 0},
                                 [NODE_RETURN] = {IR_RETURN, 1}};
  IrKind kind = shapes[node->kind].kind;
  if (kind == IR_UNIT) {
    write_opaque(ir, out, node, parent, "it holds code that only the host's compiler knows");
    return;
  }
  begin(ir, out, kind, node, parent);
  if (node->op)
    text_add(out, "o%d", node->op);
  if ((kind == IR_MEMBER || kind == IR_ENTRY) && node->integer)
    text_add(out, "v%lld", (long long)node->integer);
  if (kind == IR_ASSERT || kind == IR_LABEL || kind == IR_GOTO)
    ir_write_string(out, node->text);
  const Node *children[] = {node->a, node->b, node->c};
  for (int i = 0; i < shapes[node->kind].children; i++)
    ir_write_node(ir, out, children[i], place_within(node, parent));
  if (kind == IR_BLOCK || kind == IR_BRACES)
    write_list(ir, out, node, parent);
  text_add(out, ")");
}

void ir_write_node(Ir *ir, Text *out, const Node *node, Place parent) {
  int64_t bits;
  if (!node) {
    text_add(out, "_");
    return;
  }
  switch (node->kind) {
  case NODE_INTEGER:
    write_number(ir, out, IR_INTEGER, node, node->integer);
    break;
  case NODE_REAL:
    memcpy(&bits, &node->real, sizeof bits);
    write_number(ir, out, IR_REAL, node, bits);
    break;
  case NODE_STRING:
    write_opaque(ir, out, node, parent, "it uses a string");
    break;
  case NODE_NAME:
    write_name(ir, out, node, parent, false);
    break;
  case NODE_CALL:
    write_call(ir, out, node, parent);
    break;
  case NODE_SIZEOF:
    write_sizeof(ir, out, node, parent);
    break;
  case NODE_FIELD:
  case NODE_MOVE:
    write_stencil(ir, out, node, parent);
    break;
  case NODE_DECLARATION:
    write_declaration(ir, out, node, parent);
    break;
  case NODE_EXPRESSION:
    ir_write_node(ir, out, node->a, parent);
    break;
  case NODE_LOOP:
    write_opaque(ir, out, node, parent, "it runs another grid loop");
    break;
  case NODE_DEFINE_TYPE:
  case NODE_VERBATIM:
    text_add(out, "(%d)", IR_BLOCK);
    break;
  default:
    if (node->kind == NODE_MEMBER && (node->integer < 0 || ir_type_is_foreign(node->a->type)))
      write_opaque(ir, out, node, parent, "it uses a bit-field or a packed record");
    else
      write_regular(ir, out, node, parent);
  }
}
