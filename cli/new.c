// tegu new NAME: a folder with a Makefile and a small program.
#include "cli/commands.h"
#include "cli/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char program[] =
    "/**\n"
    "# A drop of water in a square basin */\n"
    "\n"
    "#include \"saint-venant.h\"\n"
    "\n"
    "int main()\n"
    "{\n"
    "  origin (-0.5, -0.5);\n"
    "  init_grid (128);\n"
    "  run();\n"
    "}\n"
    "\n"
    "event init (i = 0)\n"
    "{\n"
    "  foreach()\n"
    "    h[] = 0.1 + exp (-200.*(x*x + y*y));\n"
    "}\n"
    "\n"
    "event logfile (t += 0.1)\n"
    "{\n"
    "  stats depth = statsf (h);\n"
    "  fprintf (stderr, \"t = %.1f  volume = %.5f  highest = %.3f\\n\", t, depth.sum, depth.max);\n"
    "}\n"
    "\n"
    "event picture (t = 0.5)\n"
    "{\n"
    "  output_ppm (h, file = \"depth.png\", n = 512, linear = true);\n"
    "}\n";

static bool suits_make(const char *name) {
  static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return *name && *name != '-' && name[strspn(name, allowed)] == '\0';
}

static char *makefile_text(const char *name) {
  char *home = find_home();
  TeguText escaped = {0};
  add_make_word(&escaped, home, strlen(home));
  char *text = string_format("# make %s.hip.tst runs %s.c on the GPU, and make %s.tst on the CPU.\n"
                             "CFLAGS += -O2\n"
                             "\n"
                             "include %s/Makefile.defs\n",
                             name, name, name, escaped.chars);
  free(escaped.chars);
  free(home);
  return text;
}

static bool write_project(const char *folder, const char *name) {
  char *source = string_format("%s/%s.c", folder, name);
  char *makefile = string_format("%s/Makefile", folder), *rules = makefile_text(name);
  bool written =
      write_file(source, program, strlen(program)) && write_file(makefile, rules, strlen(rules));
  free(source);
  free(makefile);
  free(rules);
  return written;
}

int new_command(int argc, char **argv) {
  if (argc != 2) {
    complain("name one folder, as in: tegu new demo");
    return EXIT_USAGE;
  }
  char *folder = argv[1];
  for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/'; end--)
    folder[end - 1] = '\0';
  const char *name = file_name(folder);
  if (!suits_make(name)) {
    complain("'%s' will be a make target: use letters, digits, '_' and, after the first, '-'",
             name);
    return EXIT_USAGE;
  }
  if (mkdir(folder, 0777) != 0) {
    complain("cannot make the folder %s: %s", folder, strerror(errno));
    return EXIT_FAILURE;
  }
  if (!write_project(folder, name))
    return EXIT_FAILURE;
  printf("Wrote %s.c and a Makefile in %s. There, run: make %s.hip.tst\n", name, folder, name);
  return EXIT_SUCCESS;
}
