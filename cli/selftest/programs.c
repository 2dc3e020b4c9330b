// The Basilisk C programs of the selftest, and the timing of three workloads.
#include "cli/selftest/selftest.h"

#include <stdlib.h>
#include <string.h>

// Of each program that has compiled: its flags and source, then its path.
static StringList compiled;

const char *program_from(const char *source, const char *const *flags, TeguText *problem) {
  StringList command = {0};
  TeguText key = {0};
  string_list_add(&command, SELF);
  string_list_add(&command, "cc");
  for (; *flags; flags++) {
    string_list_add(&command, *flags);
    tegu_text_add(&key, "%s ", *flags);
  }
  tegu_text_add(&key, "%s", source);
  size_t at = 0;
  while (at < compiled.count && strcmp(compiled.items[at], key.chars) != 0)
    at += 2;
  if (at == compiled.count) {
    char *home = find_home(), *path = string_format("%s/program%zu", scratch_folder(), at / 2);
    string_list_addf(&command, "%s/%s", home, source);
    string_list_addf(&command, "-o%s", path);
    Child compiler = run_child((const char *const *)command.items, NULL);
    if (compiler.status == 0) {
      string_list_add(&compiled, key.chars);
      string_list_add(&compiled, path);
    } else {
      tegu_text_add(problem, "%sqcc %s failed: %s\n", compiler.log, key.chars, compiler.ending);
    }
    child_release(&compiler);
    free(home);
    free(path);
  }
  string_list_release(&command);
  free(key.chars);
  return at < compiled.count ? compiled.items[at + 1] : NULL;
}

static void time_command(const char *name, const char *const *command, Tally *tally) {
  Child child = run_child(command, NULL);
  if (child.status == 0) {
    say("ok    %-26s %s", name, child.output);
    tally->passed++;
  } else {
    say("FAIL  %-26s %s\n", name, child.ending);
    say_lines(child.log, 10);
    tally->failed++;
  }
  child_release(&child);
}

void time_workloads(bool on_host, Tally *tally) {
  static const struct {
    const char *name, *source, *steps;
  } workloads[] = {{"speed of diffusion", "bench/heat.c", "1000"},
                   {"speed of shallow water", "bench/shallow.c", "100"},
                   {"speed of a cavity flow", "bench/cavity.c", "20"}};
  time_command("speed of a copy", (const char *[]){SELF, "devices", "--copy", NULL}, tally);
  for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
    TeguText problem = {0};
    const char *program = program_from(
        workloads[i].source, (const char *[]){"-O2", "-grid=hip/multigrid", NULL}, &problem);
    const char *command[] = {program, on_host ? "256" : "4096", workloads[i].steps, NULL};
    if (program) {
      time_command(workloads[i].name, command, tally);
    } else {
      say("FAIL  %s\n", workloads[i].name);
      say_lines(problem.chars, 10);
      tally->failed++;
    }
    free(problem.chars);
  }
}
