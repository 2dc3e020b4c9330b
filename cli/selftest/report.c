// The report, and its opening: what a reader needs to know of the machine.
#include "cli/selftest/selftest.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static FILE *report;
static const char *report_path;

bool open_report(const char *path) {
  report_path = path;
  report = fopen(path, "we");
  return report || complain("cannot write the report %s: %s", path, strerror(errno));
}

// Flushed each time, since a faulty driver can take the machine with it.
void say(const char *format, ...) {
  FILE *const streams[] = {stdout, report};
  for (int i = 0; i < 2; i++) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(streams[i], format, arguments);
    va_end(arguments);
    fflush(streams[i]);
  }
}

void say_lines(const char *text, int lines) {
  int count = 0;
  for (const char *at = text; *at; at++)
    count += *at == '\n' || !at[1];
  for (; *text; count--) {
    size_t length = strcspn(text, "\n");
    if (count <= lines)
      say("      %.*s\n", (int)length, text);
    text += length + (text[length] == '\n');
  }
}

bool close_report(void) {
  bool whole = !ferror(report);
  return (fclose(report) == 0 && whole) || complain("cannot write all of %s", report_path);
}

static void say_first_line(const char *label, const char *path, const char *key) {
  FILE *file = fopen(path, "re");
  if (!file)
    return;
  char line[400];
  while (fgets(line, sizeof line, file))
    if (string_starts_with(line, key)) {
      say("%s: %.*s\n", label, (int)strcspn(line + strlen(key), "\n"), line + strlen(key));
      break;
    }
  fclose(file);
}

static void say_compiler(void) {
  StringList command = {0};
  const char *setting = getenv("CC99");
  if (split_words(setting && *setting ? setting : "cc", &command)) {
    string_list_add(&command, "--version");
    Child child = run_child((const char *const *)command.items, NULL);
    const char *text = *child.output ? child.output : child.log;
    say("C compiler: %.*s\n", (int)strcspn(text, "\n"), text);
    child_release(&child);
  }
  string_list_release(&command);
}

// Only those that steer Tegu or a GPU's runtime: the report is meant to be sent.
static void say_settings(void) {
  static const char *const prefixes[] = {"TEGU_",        "HIP_",       "HSA_",
                                         "ROCR_",        "AMD_COMGR_", "DEBUG_CLR_",
                                         "CUDA_VISIBLE", "GPU_MAX_",   "OMP_NUM_THREADS="};
  for (char **setting = environ; *setting; setting++)
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
      if (string_starts_with(*setting, prefixes[i]))
        say("Setting: %s\n", *setting);
}

bool describe_machine(bool *on_host) {
  struct utsname system;
  say("Tegu: " TEGU_VERSION "\n");
  say_first_line("System", "/etc/os-release", "PRETTY_NAME=");
  if (uname(&system) == 0)
    say("Kernel: %s %s, %s\n", system.sysname, system.release, system.machine);
  say_first_line("AMD driver", "/sys/module/amdgpu/version", "");
  say_first_line("NVIDIA driver", "/sys/module/nvidia/version", "");
  say_compiler();
  say_settings();
  Child devices = run_child((const char *[]){SELF, "devices", NULL}, NULL);
  say("Devices:\n%s%s", devices.output, devices.log);
  bool chosen = devices.status == 0;
  *on_host = strstr(devices.output, " takes host:") != NULL;
  if (!chosen)
    say("FAIL  choosing a device: %s\n", devices.ending);
  else if (*on_host)
    say("These checks are of the host device. They say nothing of a GPU.\n");
  say("\n");
  child_release(&devices);
  return chosen;
}
