// Writes a Basilisk C program of random functions, for agree.h: writer SEED COUNT.
// They compute with integers, so kernel and host must agree exactly.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;
static int callable; // the functions written so far
static int counters; // the loops around the current statement

static int below(int bound) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (int)((state >> 33) % (uint64_t)bound);
}

static void expression(int depth);

static void wrapped(const char *before, int depth, const char *after) {
  printf("%s", before);
  expression(depth);
  printf("%s", after);
}

static void place(int depth) {
  static const char *const names[] = {"p", "q", "r", "*out", "*w", "*v", "s.u", "t.v", "s.list[1]"};
  int choice = below(11);
  if (choice < 9)
    printf("%s", names[choice]);
  else
    wrapped(choice == 9 ? "list[(" : "t.list[(", depth - 1, choice == 9 ? ") % 6]" : ") % 2]");
}

static void leaf(int depth) {
  int choice = below(10);
  if (choice < 2)
    printf("%du", below(9));
  else if (choice == 2)
    printf(below(2) ? "setting" : "settings[%d]", below(3));
  else if (choice == 3)
    printf("(unsigned) (8.*f[%d,%d] + 8.)", below(3) - 1, below(3) - 1);
  else if (choice == 4 && counters)
    printf("i%d", below(counters));
  else
    place(depth);
}

static void expression(int depth) {
  static const char *const signs[] = {"+", "-", "*", "^", "&", "<", "==", ">=", "&&", "||"};
  int choice = depth > 0 ? below(8) : 0;
  if (choice < 3) {
    leaf(depth);
  } else if (choice < 6) {
    wrapped("(unsigned) (", depth - 1, " ");
    printf("%s", signs[below(10)]);
    wrapped(" ", depth - 1, ")");
  } else if (choice == 6) {
    wrapped("(", depth - 1, " % 3 ? ");
    wrapped("", depth - 1, " : ");
    wrapped("", depth - 1, ")");
  } else {
    wrapped(below(2) ? "settings[(" : "(unsigned) table[(", depth - 1, ") % 3]");
  }
}

static void block(int depth);

static void loop(int depth) {
  printf("for (unsigned i%d = 0, n = ", counters);
  if (below(2))
    printf("%d", 1 + below(3));
  else
    wrapped("(", 1, ") % 4");
  printf("; i%d < n; i%d++) ", counters, counters);
  counters++;
  block(depth - 1);
  counters--;
}

static void cases(int depth) {
  wrapped("switch ((", 1, ") % 4) {\n");
  for (int label = 0, fallback = below(4); label < 3; label++) {
    printf(label == fallback ? "default: " : "case %d: ", label);
    block(depth - 2);
    printf("%s", below(3) ? "break;\n" : "");
  }
  printf("}\n");
}

static void jump(void) {
  wrapped("if ((", 2, ") % 3 == 1) ");
  if (counters && below(3))
    printf(below(2) ? "break;\n" : "continue;\n");
  else
    wrapped("return ", 1, ";\n");
}

static void statement(int depth) {
  static const char *const moves[] = {"w = &p;",
                                      "w = &s.v;",
                                      "v = list + q % 6;",
                                      "s = t;",
                                      "{ Pair o = s; s = t, t = o; }",
                                      "f = r % 2 ? a : b;"};
  int choice = below(depth > 0 ? 14 : 8);
  if (choice < 5) {
    place(2);
    wrapped(below(2) ? " = " : " += ", 2, ";\n");
  } else if (choice == 5) {
    printf("%s\n", moves[counters ? 2 + below(3) : below(6)]);
  } else if (choice == 6) {
    jump();
  } else if (choice == 7 && callable % 2) {
    printf("{ unsigned got = random%d (point, f, q, &r); p ^= got; }\n", callable - 1);
  } else if (choice < 11) {
    wrapped("if ((", 2, ") % 2) ");
    block(depth - 1);
    printf("else ");
    block(depth - 1);
  } else if (choice < 13) {
    loop(depth);
  } else {
    cases(depth);
  }
}

static void block(int depth) {
  printf("{\n");
  for (int count = depth < 0 ? below(2) : 1 + below(3); count > 0; count--)
    statement(depth);
  printf("}\n");
}

static void function(void) {
  printf("static unsigned random%d (Point point, scalar f, unsigned p, unsigned * out) {\n"
         "unsigned q = point.j, r = 3, list[6] = {1, p, 5}, * w = &q, * v = list;\n"
         "Pair s = {p, 2, {setting}}, t = {7, q, {4, 5}};\n",
         callable);
  block(3);
  block(2);
  printf("return p + 3*q + 5*r + 7*s.u + 9*s.v + 11*t.v + 13*t.list[1] + 15*list[2] + *w;\n}\n");
}

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  state = strtoull(argv[1], NULL, 10);
  int count = (int)strtol(argv[2], NULL, 10);
  printf("#include \"agree.h\"\n"
         "typedef struct { unsigned u, v, list[2]; } Pair;\n"
         "unsigned setting, settings[3] = {2, 7, 1};\n"
         "static const int table[] = {4, 9, 6};\n");
  for (; callable < count; callable++)
    function();
  printf("int main() {\nfill (8);\nfor (setting = 1; setting < 3; setting++, settings[1]++) {\n");
  for (int i = 0; i < count; i++)
    printf("AGREE (\"%d\", unsigned kept = point.i, got = random%d (point, a, 8.*b[], &kept);\n"
           "out[] = (got + kept) %% 1021;);\n",
           i, i);
  printf("}\n}\n");
  return 0;
}
