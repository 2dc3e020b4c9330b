#include "cli/survey.h"

#include "cli/system.h"
#include "grid/io/domain.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

// Older files do not state their dimension, but only one fits their cells.
bool open_snapshot(const char *path, TeguSharedFile *file, TeguSnapshot *snapshot) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return complain("cannot use %s: it is not a regular file", path);
  static const int likeliest[] = {2, 3, 1};
  TeguSharedFile telling = {0};
  for (int attempt = 0; attempt < 3; attempt++) {
    if (!tegu_shared_open(file, path, false))
      return complain("cannot use %s: %s", path, file->error);
    const int dimensions = likeliest[attempt];
    *snapshot = (TeguSnapshot){.file = file, .available = status.st_size, .dimensions = dimensions};
    if (tegu_snapshot_check(snapshot, 0, 1))
      return true;
    const double *roots = snapshot->header.roots;
    if (attempt == 0 || dimensions == (roots[0] > 0) + (roots[1] > 0) + (roots[2] > 0))
      telling = *file;
    close_snapshot(snapshot);
  }
  return complain("cannot use %s: %s", path, telling.error);
}

void close_snapshot(TeguSnapshot *snapshot) {
  tegu_shared_close(snapshot->file, false);
  tegu_snapshot_free(snapshot);
}

double snapshot_span(const TeguSnapshot *snapshot, int axis) {
  return axis < snapshot->dimensions ? snapshot->size * snapshot->roots[axis] / snapshot->roots[0]
                                     : 0;
}

typedef struct {
  double least, most, total, volume;
} Summary;

typedef struct {
  const TeguSnapshot *snapshot;
  long long leaves[TEGU_MAX_LEVELS];
  Summary *fields;
} Survey;

static bool wants_all(const TeguCell *cell, void *data) {
  (void)cell, (void)data;
  return true;
}

static void count_cell(const TeguCell *cell, const double *values, bool leaf, void *data) {
  Survey *survey = data;
  if (!leaf)
    return;
  survey->leaves[cell->level]++;
  const double volume = ldexp(1, -cell->level * survey->snapshot->dimensions);
  for (int column = 0; column < survey->snapshot->field_count; column++) {
    Summary *field = &survey->fields[column];
    const double value = values[column];
    if ((float)value == TEGU_NODATA)
      continue;
    field->least = field->volume > 0 ? fmin(field->least, value) : value;
    field->most = field->volume > 0 ? fmax(field->most, value) : value;
    field->total += volume * value, field->volume += volume;
  }
}

static void print_mesh(const char *path, const Survey *survey) {
  const TeguSnapshot *snapshot = survey->snapshot;
  printf("%s: %dD, %s, at t = %g after %d steps\n", path, snapshot->dimensions,
         snapshot->uniform ? "uniform" : "adaptive", snapshot->header.t, snapshot->header.step);
  for (int axis = 0; axis < snapshot->dimensions; axis++)
    printf("%c from %g to %g\n", 'x' + axis, snapshot->origin[axis],
           snapshot->origin[axis] + snapshot_span(snapshot, axis));
  printf("\n%5s %14s %14s\n", "level", "leaves", "Delta");
  for (int level = 0; level <= snapshot->depth; level++)
    if (survey->leaves[level])
      printf("%5d %14lld %14g\n", level, survey->leaves[level],
             ldexp(snapshot->size / snapshot->roots[0], -level));
}

static void print_fields(const Survey *survey) {
  printf("\n%-20s %14s %14s %14s\n", "field", "min", "mean", "max");
  for (int column = 0; column < survey->snapshot->field_count; column++) {
    const Summary *field = &survey->fields[column];
    printf("%-20s ", survey->snapshot->names[column]);
    if (field->volume > 0)
      printf("%14g %14g %14g\n", field->least, field->total / field->volume, field->most);
    else
      printf("%14s\n", "no data");
  }
}

bool list_snapshot(const char *path, TeguSnapshot *snapshot) {
  Survey survey = {snapshot, {0}, tegu_allocate(snapshot->field_count + 1, sizeof(Summary))};
  const bool read =
      tegu_snapshot_visit(snapshot, &(TeguCellVisitor){wants_all, count_cell, &survey});
  if (read) {
    print_mesh(path, &survey);
    print_fields(&survey);
  }
  free(survey.fields);
  return read || complain("cannot use %s: %s", path, snapshot->file->error);
}
