// Prints the tree as C for the system compiler, with line markers that point at the user's source.
#ifndef TEGU_AST_PRINT_PRINT_H
#define TEGU_AST_PRINT_PRINT_H

#include "ast/ir/ir.h"

typedef struct {
  Text *out;
  const Unit *unit; // NULL when printing a lone expression, which gets no line markers
  const Ir *ir;
  const Loop *loop; // being printed, or NULL
  List views;       // Node: the handles whose storage that loop has looked up beforehand
  Place place;      // that the current line of output stands for
} Printer;

void print_unit(Text *out, const Unit *unit, const Ir *ir);
void print_place(Printer *printer, Place place); // moves to that line
void print_statement(Printer *printer, const Node *node);
void print_loop(Printer *printer, const Loop *loop);

int view_number(const Printer *printer, const Node *access); // in `views`, or -1

void print_value(Printer *printer, const Node *node);     // as an argument: commas get parentheses
void print_condition(Printer *printer, const Node *node); // as the test of a statement
void print_effect(Printer *printer, const Node *node);    // as a statement: no outer parentheses
void print_expression(Text *out, const Node *node);
void print_record(Text *out, const Record *record); // its definition

#endif
