#include "gpu/launch/kernels.h"

#include "base/map.h"
#include "base/text.h"
#include "gpu/device/background.h"
#include "gpu/device/warm.h"
#include "gpu/render/render.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static TeguKernel **unloaded;
static int *planned_for, unloaded_count;

// Only tiles depend on the device's profile.
static int target_of(const TeguStep *step) {
  return step->tile ? tegu_device_profile()->target : TEGU_ANY_TARGET;
}

static void list_places(TeguActivity *activity, const TeguStep *step) {
  TeguPlace *places = tegu_allocate((size_t)step->body_count, sizeof *places);
  int count = 0;
  // Loops come before conditions, so that a kernel is known by its first loop.
  for (int fills = 0; fills < 2; fills++)
    for (int n = 0; n < step->body_count; n++) {
      const TeguBody *body = step->bodies[n]->body;
      int at = 0;
      while (at < count &&
             (places[at].line != body->line || strcmp(places[at].file, body->file) != 0))
        at++;
      if (at == count && tegu_is_fill(step->bodies[n]) == (fills == 1))
        places[count++] = (TeguPlace){body->file, body->line};
    }
  activity->places = places;
  activity->place_count = count;
}

// As in tile_heat_c_17_5f3a91c0: vendors' profilers show the name, and it must be unique.
static char *name_for(const char *kind, TeguPlace place, const char *source) {
  const char *slash = strrchr(place.file, '/');
  TeguText name = {0};
  tegu_text_add(&name, "%s_%.40s_%d_%08lx", kind, slash ? slash + 1 : place.file, place.line,
                crc32_z(0, (const Bytef *)source, strlen(source)));
  for (char *at = name.chars; *at; at++)
    if (!isascii(*at) || !isalnum(*at))
      *at = '_';
  return name.chars;
}

static TeguCompiled *new_compiled(const TeguStep *step, const char *source, const char *kind) {
  TeguCompiled *compiled = tegu_allocate(1, sizeof *compiled);
  list_places(&compiled->activity, step);
  char *name = name_for(kind, compiled->activity.places[0], source);
  TeguText named = {0};
  tegu_text_add(&named, "#define TG_NAME %s\n%s", name, source);
  compiled->activity.name = name;
  compiled->activity.reason = step->reason;
  compiled->kernel = (TeguKernel){.source = named.chars,
                                  .name = name,
                                  .single_precision = tegu_real_size == sizeof(float),
                                  .takes_kept_arguments = true,
                                  .shared_bytes = tegu_kernel_shared_bytes(step)};
  unloaded = tegu_reallocate(unloaded, (size_t)unloaded_count + 1, sizeof *unloaded);
  planned_for = tegu_reallocate(planned_for, (size_t)unloaded_count + 1, sizeof *planned_for);
  planned_for[unloaded_count] = target_of(step);
  unloaded[unloaded_count++] = &compiled->kernel;
  return compiled;
}

void tegu_give_source(TeguStep *step, const char *source, const char *kind) {
  static TeguMap by_source;
  void **place = tegu_map_place(&by_source, source, strlen(source));
  if (!*place)
    *place = new_compiled(step, source, kind);
  step->compiled = *place;
}

static void give_kernel(TeguStep *step) {
  static const char *const routes[] = {[TEGU_PLAIN] = "plain",
                                       [TEGU_TILED] = "tile",
                                       [TEGU_LISTED] = "list",
                                       [TEGU_LAYERED] = "layered"};
  char *source = tegu_render(step);
  tegu_give_source(step, source,
                   step->tile && step->tile->shape.marches ? "march" : routes[step->route]);
  free(source);
}

void tegu_give_kernels(TeguStep *const *steps, int count) {
  for (int n = 0; n < count; n++)
    for (TeguStep *step = steps[n]; step && !step->compiled; step = step->marching)
      give_kernel(step);
  if (unloaded_count && tegu_compiling() == TEGU_COMPILE_AND_WAIT)
    tegu_kernels_load_for(unloaded, planned_for, unloaded_count);
  else
    for (int n = 0; n < unloaded_count; n++)
      tegu_order_kernel(unloaded[n]);
  unloaded_count = 0;
}
