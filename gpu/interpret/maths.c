#include "gpu/interpret/maths.h"

#include "gpu/memory/storage.h"
#include "ir/ir.h"

#include <string.h>

#define OF_ONE(name, cost) {#name, "a"},
#define OF_TWO(name, cost) {#name, "a, b"},
static const struct {
  const char *name, *arguments;
} functions[] = {IR_MATHS_OF_ONE(OF_ONE) IR_MATHS_OF_TWO(OF_TWO)};

// Every first run waits for the interpreter to be compiled, and these would double that time.
bool tegu_interprets_maths(int number) {
  static const char *const rare[] = {"j0", "j1", "y0", "y1", "tgamma", "lgamma"};
  for (size_t n = 0; n < sizeof rare / sizeof *rare; n++)
    if (strcmp(functions[number].name, rare[n]) == 0)
      return false;
  return true;
}

void tegu_add_interpreted_maths(TeguText *out) {
  const bool single = tegu_real_size == sizeof(float);
  const char *suffix = single ? "f" : "";
  tegu_text_add(out, "#define TG_DIVIDE(a, b) %s\n", single ? "tegu_dividef(a, b)" : "(a / b)");
  tegu_text_add(out, "#define TG_FUSED tegu_fused%s\n#define TG_QUOTIENT tegu_quotient%s\n", suffix,
                suffix);
  tegu_text_add(out, "TG_INLINE real tg_maths(int number, real a, real b) {\nswitch (number) {\n");
  for (int n = 0; n < (int)(sizeof functions / sizeof *functions); n++)
    if (tegu_interprets_maths(n))
      tegu_text_add(out, "case %d: return %s%s(%s);\n", n, functions[n].name, suffix,
                    functions[n].arguments);
  tegu_text_add(out, "}\nreturn 0;\n}\n");
}
