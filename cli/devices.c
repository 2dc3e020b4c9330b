// tegu devices: each device, which one a program would take, and why others are missing.
#include "cli/commands.h"
#include "gpu/device/select.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_device(const TeguSurvey *survey, int index, bool chosen) {
  TeguHardware hardware = {0};
  TeguFailure failure = survey->backend->describe(index, &hardware);
  char name[32];
  snprintf(name, sizeof name, "%s:%d", survey->name, index);
  printf("%c %-7s ", chosen ? '*' : ' ', name);
  if (failure) {
    printf("cannot be described: %s\n", failure);
    return;
  }
  printf("%s, %s, %.1f GiB, %d %s\n", hardware.name, hardware.target,
         (double)hardware.memory_bytes / (1 << 30), hardware.multiprocessors,
         strcmp(survey->name, "host") == 0 ? "threads" : "multiprocessors");
  if (*hardware.versions && index == survey->count - 1)
    printf("%10s%s\n", "", hardware.versions);
}

static int list_devices(void) {
  const char *setting = getenv("TEGU_DEVICE");
  TeguChoice choice = tegu_choose_device(setting);
  for (TeguDeviceKind kind = 0; kind < TEGU_DEVICE_KINDS; kind++) {
    const TeguSurvey *survey = tegu_survey(kind);
    if (survey->count == 0)
      printf("  %-7s none: %s\n", survey->name, survey->problem);
    for (int i = 0; i < survey->count; i++)
      print_device(survey, i, survey->backend == choice.backend && i == choice.index);
  }
  if (!choice.backend) {
    fflush(stdout);
    fprintf(stderr, "tegu: error: %s\n", choice.problem);
    return 1;
  }
  printf("TEGU_DEVICE=%s takes %s:%d\n", setting && *setting ? setting : "auto",
         choice.backend->name, choice.index);
  return 0;
}

int devices_command(int argc, char **argv) {
  if (argc == 1)
    return list_devices();
  if (argc == 2 && strcmp(argv[1], "--copy") == 0) {
    double speed = tegu_device_copy_speed();
    printf("%.1f GB/s read and written by a copy within %s\n", 1e-9 * speed,
           tegu_device()->description);
    return 0;
  }
  fputs("usage: tegu devices [--copy]\n", stderr);
  return EXIT_USAGE;
}
