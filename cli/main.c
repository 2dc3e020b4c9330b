// The `tegu` command. Under the name `qcc` it is `tegu cc`.
#include "cli/commands.h"
#include "cli/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *name, *arguments, *purpose;
  int (*run)(int argc, char **argv);
  const char *details; // more help, or NULL
} Command;

static const char compiler_flags[] =
    "  -grid=GRID          multigrid, multigrid1D, multigrid3D, cartesian, cartesian1D, bitree,\n"
    "                      quadtree or octree; with hip/, cuda/ or gpu/ in front, on a device.\n"
    "                      The default is a tree if the program adapts, else a multigrid\n"
    "  -DDOUBLE_PRECISION  uniform device grids are in single precision without it\n"
    "  -DSINGLE_PRECISION  other grids are in double precision without it\n"
    "  -D_MPI=1            build for MPI, with mpicc or the compiler in CC99\n"
    "  -fopenmp            run the loops of CPU grids on threads\n"
    "  -solvers=DIR        take solver headers from DIR before Tegu's\n"
    "  -more-solvers=DIR   take from DIR only the solver headers that Tegu lacks\n"
    "  -uniform=LEVEL      run a program for adaptive trees on the uniform grid of LEVEL\n"
    "  -no-view            accept view.h, and skip its images\n"
    "  -as-written         leave variables, local fields and waits where the program has them\n"
    "  -autolink           link what '#pragma autolink' lines name\n"
    "  -progress           show a progress line on the terminal\n"
    "  -events             print each event as it runs\n"
    "  -source             write the translated C to _prog.c, and stop\n"
    "  -MD                 write the headers that the program needs as a make rule\n"
    "Other flags go to the C compiler.\n";

static const Command commands[] = {
    {"cc", "[FLAGS] prog.c -o prog -lm", "compile a Basilisk C program; also called qcc",
     cc_command, compiler_flags},
    {"check", "[--run[=STEPS]] prog.c [FLAGS] [-- ARGUMENTS]",
     "list what blocks a program, runs on the host or risks rounding", check_command,
     "  --run[=STEPS]  also take 20 steps, or STEPS, and report the memory, the time per step\n"
     "                 and the loops that cost most\n"
     "  FLAGS          those of qcc: see 'tegu cc --help'\n"
     "  ARGUMENTS      the program's, for that run\n"},
    {"new", "NAME", "make a folder with a Makefile and a small program", new_command, NULL},
    {"view", "SNAPSHOT [OPTIONS]", "list a snapshot's mesh and fields, or draw them", view_command,
     "  --field EXPRESSION  paint a field, or an expression of fields\n"
     "  --interface FIELD   draw the interface of a volume fraction\n"
     "  --cells             draw the mesh\n"
     "  --calls TEXT        make these calls of view.h first, as in 'vectors (\"u\");'\n"
     "  --range MIN,MAX     the ends of the colour map (default: all values)\n"
     "  --map NAME          jet, cool_warm, blue_white_red, gray or randomap\n"
     "  --slice AXIS=PLACE  in 3D, the plane of the field and the mesh (default: the middle of z)\n"
     "  --camera NAME       front, back, left, right, top, bottom or iso\n"
     "  --size WIDTHxHEIGHT in pixels (default 1000x800)\n"
     "  -o FILE             the picture (default SNAPSHOT.png)\n"},
    {"devices", "[--copy]", "list the devices, and say which one a program takes", devices_command,
     "  --copy  time a large copy within that device\n"},
    {"selftest", "[--quick] [--timeout SECONDS] [CHECK]...",
     "check that device against the host, and write tegu-selftest.txt", selftest_command,
     "  --quick            leave out the timings and the largest grids\n"
     "  --timeout SECONDS  stop any one run after that long (default 120)\n"
     "  CHECK              run only this one, such as graphs or tiles\n"},
    {"cache", "list | show HASH | verify | clear", "look into the kernel cache", cache_command,
     "  show    prints the source of the kernel whose name starts with HASH\n"
     "  verify  checks every entry, and fails if one is damaged\n"},
    {"warm", "--target TARGET -- PROGRAM [ARGUMENTS]",
     "run a program here, and compile its kernels for another GPU too", warm_command,
     "  --target TARGET  such as gfx90a or sm_90; may be repeated\n"},
    {"xyz2kdt", "[-v] [-p BYTES] NAME", "make a terrain database from lines of x, y and z on stdin",
     xyz2kdt_command,
     "  -v        say how many samples there are, and where\n"
     "  -p BYTES  the most bytes of samples in a leaf; 4096 by default\n"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_help(FILE *stream) {
  fputs("Tegu runs Basilisk C programs on AMD and NVIDIA GPUs.\n\n", stream);
  for (const Command *command = commands; command < commands + COMMAND_COUNT; command++)
    fprintf(stream, "  tegu %s %s\n      %s\n", command->name, command->arguments,
            command->purpose);
  fputs("  tegu --version\n\n'tegu COMMAND --help' and 'man tegu' say more.\n", stream);
}

static bool asks_for_help(const char *word) {
  return word && string_is_among(word, (const char *const[]){"--help", "-h", "help", NULL});
}

static bool print_version(const char *word) {
  return word && strcmp(word, "--version") == 0 && puts("tegu " TEGU_VERSION) >= 0;
}

static int run(const Command *command, int argc, char **argv) {
  if (print_version(argv[1]))
    return EXIT_SUCCESS;
  if (!argv[1] || argv[1][0] != '-' || !asks_for_help(argv[1]))
    return command->run(argc, argv);
  printf("usage: tegu %s %s\n  %s\n", command->name, command->arguments, command->purpose);
  if (command->details)
    printf("\n%s", command->details);
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  if (string_ends_with(argv[0], "qcc"))
    return run(&commands[0], argc, argv);
  // Programs for Basilisk start it under that name.
  if (string_ends_with(argv[0], "xyz2kdt"))
    return xyz2kdt_command(argc, argv);
  if (argc < 2 || asks_for_help(argv[1])) {
    print_help(argc < 2 ? stderr : stdout);
    return argc < 2 ? EXIT_USAGE : EXIT_SUCCESS;
  }
  if (print_version(argv[1]))
    return EXIT_SUCCESS;
  // For the recipes, and no part of what users type.
  if (strcmp(argv[1], "compare") == 0)
    return compare_command(argc - 1, argv + 1);
  for (const Command *command = commands; command < commands + COMMAND_COUNT; command++)
    if (strcmp(command->name, argv[1]) == 0)
      return run(command, argc - 1, argv + 1);
  complain("'%s' is not a command; 'tegu --help' lists them", argv[1]);
  return EXIT_USAGE;
}
