#include "gpu/specialise/program.h"

#include "base/report.h"

#include <stdlib.h>

static IrProgram *programs;

void tegu_unit_register(TeguUnit *unit) {
  IrProgram *program = tegu_allocate(1, sizeof *program);
  program->unit = unit;
  program->texts = tegu_allocate((size_t)unit->text_count, sizeof *program->texts);
  program->next = programs;
  unit->program = programs = program;
}

typedef struct {
  IrProgram *program;
  char *at;
  int types_read;
} Reader;

static void read_string(Reader *reader, IrNode *node, size_t length) {
  char *text = tegu_allocate(length + 1, 1);
  node->text = memcpy(text, reader->at + 1, length);
  reader->at += length + 1;
}

static void read_tags(Reader *reader, IrNode *node) {
  IrProgram *program = reader->program;
  while (*reader->at >= 'a' && *reader->at <= 'z') {
    char tag = *reader->at;
    int64_t number = strtoll(reader->at + 1, &reader->at, 10);
    if (tag == 'o')
      node->op = (int)number;
    else if (tag == 't')
      node->type = &program->types[number];
    else if (tag == 'v')
      node->value = number;
    else if (tag == 'x')
      node->extra = (int)number;
    else if (tag == 'f')
      node->file = program->files->child[number]->text;
    else if (tag == 'l')
      node->line = (int)number;
    else
      read_string(reader, node, (size_t)number);
  }
}

static IrNode *read_node(Reader *reader, const IrNode *parent) {
  if (*reader->at++ == '_')
    return NULL;
  IrProgram *program = reader->program;
  IrKind kind = (IrKind)strtol(reader->at, &reader->at, 10);
  IrNode *node =
      kind == IR_TYPE ? &program->types[reader->types_read++] : tegu_allocate(1, sizeof *node);
  *node = (IrNode){.kind = kind,
                   .file = parent->file,
                   .line = parent->line,
                   .type = program->types,
                   .program = program};
  read_tags(reader, node);
  if (kind == IR_UNIT) {
    program->types = tegu_allocate((size_t)node->extra, sizeof *program->types);
    program->variables = tegu_allocate((size_t)node->value + 1, sizeof *program->variables);
  }
  while (*reader->at != ')') {
    IrNode *child = read_node(reader, node);
    node->child = tegu_reallocate(node->child, (size_t)node->count + 1, sizeof *node->child);
    node->child[node->count++] = child;
    if (kind == IR_UNIT && !program->files)
      program->files = child;
  }
  reader->at++;
  return node;
}

IrNode *tegu_ir_text(TeguUnit *unit, int text) {
  IrProgram *program = unit->program;
  if (!program->texts[text]) {
    if (text)
      tegu_ir_text(unit, 0);
    Reader reader = {program, (char *)unit->texts[text], 0};
    program->texts[text] = read_node(&reader, &(IrNode){.file = "?"});
  }
  return program->texts[text];
}

IrNode *tegu_ir_function_at(uintptr_t address) {
  IrNode *found = NULL;
  for (IrProgram *program = programs; program; program = program->next) {
    TeguUnit *unit = program->unit;
    for (int i = 0; i < unit->function_count; i++)
      if ((uintptr_t)unit->functions[i] == address && !(found && found->child[1]))
        found = tegu_ir_text(unit, unit->function_texts[i]);
  }
  return found;
}

static bool is_structural_itself(IrNode *node) {
  switch (node->kind) {
  case IR_FIELD:
  case IR_OPAQUE:
  case IR_FOR:
  case IR_DO:
  case IR_GOTO:
  case IR_BREAK:
  case IR_CONTINUE:
  case IR_RETURN:
    return true;
  case IR_FUNCTION:
    return node->child[1] ? node->type->op >= IR_POINTER : !ir_is_maths(node->text);
  case IR_CALLEE:
    return tegu_ir_is_structural(tegu_ir_text(node->program->unit, (int)node->value));
  case IR_CALL:
    return node->child[0]->kind != IR_CALLEE;
  case IR_UNARY:
    return node->op == IR_DEREFERENCE;
  case IR_INDEX:
    return node->child[0]->type->op != IR_ARRAY;
  case IR_ASSIGN:
  case IR_CONDITIONAL:
    return node->type->op == IR_POINTER || node->type->extra != IR_PLAIN;
  default:
    return false;
  }
}

// As tegu_ir_is_structural(), but a function's own returns do not count.
static bool body_is_structural(IrNode *node) {
  if (node->kind != IR_BLOCK && node->kind != IR_IF && node->kind != IR_RETURN)
    return tegu_ir_is_structural(node);
  for (int i = 0; i < node->count; i++)
    if (node->child[i] && body_is_structural(node->child[i]))
      return true;
  return false;
}

bool tegu_ir_is_structural(IrNode *node) {
  if (!node)
    return false;
  if (node->nature == IR_UNSURVEYED) {
    node->nature = IR_STRUCTURAL; // the answer for a function that calls itself
    bool structural = is_structural_itself(node);
    for (int i = 0; i < node->count && !structural; i++)
      structural = node->kind == IR_FUNCTION && node->child[i]
                       ? body_is_structural(node->child[i])
                       : tegu_ir_is_structural(node->child[i]);
    node->nature = structural ? IR_STRUCTURAL : IR_ARITHMETIC;
  }
  return node->nature == IR_STRUCTURAL;
}

int tegu_ir_member(const IrType *point, const char *name) {
  int index = 0;
  while (index < point->count - 1 && strcmp(point->child[index]->text, name) != 0)
    index++;
  return index;
}
