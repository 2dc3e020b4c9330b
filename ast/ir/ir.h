// Writes the IR of loops, and of the functions that they can reach, as data in the generated C.
#ifndef TEGU_AST_IR_IR_H
#define TEGU_AST_IR_IR_H

#include "ast/tree/ast.h"

typedef struct Ir Ir;

// Encodes every loop of a lowered unit. Call it once `is_reachable` is settled, before printing.
Ir *ir_build(Unit *unit);

// Adds `static TeguSite tegu_sites[]`, which has an entry for each Loop.number. It goes at file
// scope, after gpu/specialise.h and before the first loop.
void ir_print_sites(const Ir *ir, Text *out);

// Adds the `void *const *` expression that tegu_bind() takes as captures, for use where the loop
// stands. It takes the address of each outer local that the loop names, so none may be `register`.
void ir_print_captures(const Ir *ir, const Loop *loop, Text *out);

// Adds the texts, the tables of addresses and their registration. It goes at the very end.
void ir_print_unit(const Ir *ir, Text *out);

// Adds a note to `out` for each loop and boundary condition that will run on the host, with the
// cause and the events that reach it.
void ir_report_host_loops(const Ir *ir, Text *out);

#endif
