#include "grid/io/series.h"

#include "grid/io/background.h"
#include "grid/io/domain.h"
#include "grid/io/snapshot.h"
#include "grid/io/together.h"
#include "grid/ranks.h"

#include <stdlib.h>
#include <string.h>

typedef struct Series {
  TeguText stem, entries;
  int frames;
  struct Series *next;
} Series;

static Series *all_series;
static const char ENTRY[] = "<DataSet timestep=\"";

void tegu_add_xml_attribute(TeguText *xml, const char *name, const char *value) {
  tegu_text_add(xml, " %s=\"", name);
  for (; *value; value++)
    tegu_text_add(xml, strchr("<>&\"\t\r\n", *value) ? "&#%d;" : "%c", *value);
  tegu_text_add(xml, "\"");
}

TeguText tegu_frame_path(const char *stem, int frame, int piece, const char *extension) {
  TeguText path = {0};
  tegu_text_add(&path, "%s-%04d", stem, frame);
  if (piece >= 0)
    tegu_text_add(&path, "-%d", piece);
  tegu_text_add(&path, ".%s", extension);
  return path;
}

static void keep_earlier_frames(Series *series) {
  TeguText path = {0};
  tegu_text_add(&path, "%s.pvd", series->stem.chars);
  FILE *stream = fopen(path.chars, "re");
  char *line = NULL;
  for (size_t size = 0; stream && getline(&line, &size, stream) > 0;) {
    const char *entry = strstr(line, ENTRY);
    if (entry && strtod(entry + strlen(ENTRY), NULL) < *tegu_program.t)
      tegu_text_add(&series->entries, "%s", line), series->frames++;
  }
  if (stream)
    fclose(stream);
  free(line);
  free(path.chars);
}

static Series *series_of(const char *stem) {
  for (Series *series = all_series; series; series = series->next)
    if (strcmp(series->stem.chars, stem) == 0)
      return series;
  Series *series = tegu_allocate(1, sizeof *series);
  series->next = all_series, all_series = series;
  tegu_text_add(&series->stem, "%s", stem);
  if (tegu_restored && tegu_rank == 0)
    keep_earlier_frames(series);
  series->frames = tegu_largest_of_ranks(series->frames);
  return series;
}

int tegu_series_add(const char *stem, const char *extension) {
  Series *series = series_of(stem);
  const TeguText path = tegu_frame_path(stem, series->frames, -1, extension);
  tegu_text_add(&series->entries, "%s%.17g\"", ENTRY, *tegu_program.t);
  tegu_add_xml_attribute(&series->entries, "file", tegu_without_folder(path.chars));
  tegu_text_add(&series->entries, "/>\n");
  free(path.chars);
  return series->frames++;
}

TeguText tegu_series_index(const char *stem) {
  TeguText xml = {0};
  tegu_text_add(&xml,
                "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n"
                "<Collection>\n%s</Collection>\n</VTKFile>\n",
                series_of(stem)->entries.chars);
  return xml;
}
