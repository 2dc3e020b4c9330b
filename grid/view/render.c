// Items are sorted into the tiles that they may touch, and each tile is painted whole by one
// thread. So no picture is ever held at the resolution of its samples, and none depends on timing.
#include "grid/view/render.h"

#include "base/report.h"
#include "gpu/sharing.h"
#include "grid/ranks.h"
#include "grid/view/lens.h"

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_SAMPLES = TEGU_TILE_SIDE * TEGU_TILE_SIDE, MOST_SHARES = 16 };

typedef struct {
  uint32_t layer, item;
} Entry;

typedef struct {
  Entry *entries;
  size_t count, room;
} Bin;

typedef struct Job {
  const TeguScene *scene;
  int columns, tile_count;
  size_t item_count;
  int shares; // of the items, which are sorted side by side
  Bin *bins;  // for each share and tile
  TeguImage image;
  // The tiles, or shares, of one round. `work` gets a place in that list, and a tile to paint on.
  const int *round;
  int round_length;
  _Atomic int next;
  void (*work)(const struct Job *job, int place, TeguCanvasTile *tile);
  int64_t *depths; // under MPI: for each sample of the round, its nearness above its colour
} Job;

static void add_entry(Bin *bin, Entry entry) {
  if (bin->count == bin->room) {
    bin->room = 2 * bin->room + 64;
    bin->entries = tegu_reallocate(bin->entries, bin->room, sizeof entry);
  }
  bin->entries[bin->count++] = entry;
}

static Bin *bin_of(const Job *job, int share, int tile) {
  return &job->bins[(size_t)share * job->tile_count + tile];
}

static void sort_item(const Job *job, int share, Entry entry) {
  int low[2], high[2];
  if (!tegu_item_reach(job->scene, job->scene->layers[entry.layer], entry.item, low, high))
    return;
  for (int row = low[1] / TEGU_TILE_SIDE; row <= high[1] / TEGU_TILE_SIDE; row++)
    for (int column = low[0] / TEGU_TILE_SIDE; column <= high[0] / TEGU_TILE_SIDE; column++)
      add_entry(bin_of(job, share, row * job->columns + column), entry);
}

// The items of all layers, in their order, are cut into equal shares.
static void sort_share(const Job *job, int share, TeguCanvasTile *unused) {
  (void)unused;
  const size_t first = job->item_count * share / job->shares;
  const size_t end = job->item_count * (share + 1) / job->shares;
  size_t before = 0;
  for (uint32_t layer = 0; layer < job->scene->count; layer++) {
    const size_t count = job->scene->layers[layer]->count;
    for (size_t at = first > before ? first : before; at < end && at < before + count; at++)
      sort_item(job, share, (Entry){layer, (uint32_t)(at - before)});
    before += count;
  }
}

static void fill_with_background(const TeguImage *image, uint32_t colour) {
  const size_t row_bytes = 3 * (size_t)image->width;
  for (size_t at = 0; at < row_bytes; at++)
    image->rgb[at] = colour >> (16 - 8 * (at % 3)) & 255;
  for (int row = 1; row < image->height; row++)
    memcpy(image->rgb + row * row_bytes, image->rgb, row_bytes);
}

static void begin_job(Job *job, const TeguScene *scene, bool with_image) {
  const int side = TEGU_TILE_SIDE / scene->samples, columns = (scene->width + side - 1) / side;
  *job = (Job){.scene = scene,
               .columns = columns,
               .tile_count = columns * ((scene->height + side - 1) / side),
               .image = {scene->width, scene->height, NULL}};
  for (size_t layer = 0; layer < scene->count; layer++)
    job->item_count += scene->layers[layer]->count;
  const size_t items_per_tile = job->item_count / job->tile_count; // bins must not outnumber items
  job->shares = items_per_tile < MOST_SHARES ? 1 + (int)items_per_tile : MOST_SHARES;
  job->bins = tegu_allocate((size_t)job->shares * job->tile_count, sizeof *job->bins);
  if (with_image) {
    job->image.rgb = tegu_reallocate(NULL, (size_t)scene->width * scene->height, 3);
    fill_with_background(&job->image, scene->background);
  }
}

static TeguImage end_job(Job *job) {
  for (size_t bin = 0; bin < (size_t)job->shares * job->tile_count; bin++)
    free(job->bins[bin].entries);
  free(job->bins);
  return job->image;
}

// ---- One tile -----------------------------------------------------------------------------------

static void place_tile(const Job *job, int place, TeguCanvasTile *tile) {
  tile->left = job->round[place] % job->columns * TEGU_TILE_SIDE;
  tile->top = job->round[place] / job->columns * TEGU_TILE_SIDE;
  tile->samples = job->scene->samples;
}

static void paint_tile(const Job *job, int place, TeguCanvasTile *tile) {
  place_tile(job, place, tile);
  memset(tile->nearness, 0, sizeof tile->nearness);
  for (int row = 0; row < TEGU_TILE_SIDE; row++)
    for (int column = 0; column < TEGU_TILE_SIDE; column++)
      tile->colour[row][column] = job->scene->background;
  for (int share = 0; share < job->shares; share++) {
    const Bin *bin = bin_of(job, share, job->round[place]);
    for (size_t at = 0; at < bin->count; at++)
      tegu_paint_item(job->scene, job->scene->layers[bin->entries[at].layer], bin->entries[at].item,
                      tile);
  }
}

static inline void average_samples(const TeguCanvasTile *tile, int samples, int top, int left,
                                   unsigned char rgb[3]) {
  const uint32_t count = samples * samples;
  uint32_t red_and_blue = count / 2 * 0x10001, green = count / 2 << 8;
  for (int row = top; row < top + samples; row++)
    for (int column = left; column < left + samples; column++) {
      red_and_blue += tile->colour[row][column] & 0xff00ff;
      green += tile->colour[row][column] & 0xff00;
    }
  rgb[0] = (red_and_blue >> 16) / count;
  rgb[1] = (green >> 8) / count;
  rgb[2] = (red_and_blue & 0xffff) / count;
}

static void copy_to_image(const TeguImage *image, const TeguCanvasTile *tile) {
  const int samples = tile->samples, side = TEGU_TILE_SIDE / samples;
  const int left = tile->left / samples, top = tile->top / samples;
  for (int row = 0; row < side && top + row < image->height; row++)
    for (int column = 0; column < side && left + column < image->width; column++) {
      unsigned char *pixel = image->rgb + 3 * ((size_t)(top + row) * image->width + left + column);
      if (samples == 4) // the usual number, which as a constant needs no division
        average_samples(tile, 4, 4 * row, 4 * column, pixel);
      else
        average_samples(tile, samples, row * samples, column * samples, pixel);
    }
}

static void paint_to_image(const Job *job, int place, TeguCanvasTile *tile) {
  paint_tile(job, place, tile);
  copy_to_image(&job->image, tile);
}

// The bits of positive floats are in the order of their values.
static void paint_to_depths(const Job *job, int place, TeguCanvasTile *tile) {
  paint_tile(job, place, tile);
  int64_t *depth = job->depths + (size_t)place * TILE_SAMPLES;
  for (int row = 0; row < TEGU_TILE_SIDE; row++)
    for (int column = 0; column < TEGU_TILE_SIDE; column++) {
      uint32_t bits;
      memcpy(&bits, &tile->nearness[row][column], sizeof bits);
      *depth++ = (int64_t)bits << 32 | tile->colour[row][column];
    }
}

static void depths_to_image(const Job *job, int place, TeguCanvasTile *tile) {
  place_tile(job, place, tile);
  const int64_t *depth = job->depths + (size_t)place * TILE_SAMPLES;
  for (int row = 0; row < TEGU_TILE_SIDE; row++)
    for (int column = 0; column < TEGU_TILE_SIDE; column++)
      tile->colour[row][column] = (uint32_t)(*depth++ & 0xffffff);
  copy_to_image(&job->image, tile);
}

// ---- Threads ------------------------------------------------------------------------------------

static void *take_tiles(void *data) {
  Job *job = data;
  TeguCanvasTile *tile = tegu_reallocate(NULL, 1, sizeof *tile);
  for (int place; (place = job->next++) < job->round_length;)
    job->work(job, place, tile);
  free(tile);
  return NULL;
}

// One core is left to the solver.
static void run_round(Job *job, void (*work)(const Job *job, int place, TeguCanvasTile *tile)) {
  job->work = work, job->next = 0;
  const int cores = tegu_host_cores();
  pthread_t helpers[cores];
  int started = 0;
  while (started + 2 < cores && started + 1 < job->round_length &&
         pthread_create(&helpers[started], NULL, take_tiles, job) == 0)
    started++;
  take_tiles(job);
  while (started > 0)
    pthread_join(helpers[--started], NULL);
}

// ---- Whole pictures -----------------------------------------------------------------------------

// The numbers of the tiles in which any rank has an item.
static int *busy_tiles(const Job *job, bool of_all_ranks, int *count) {
  int *tiles = tegu_allocate(job->tile_count, sizeof *tiles);
  for (int share = 0; share < job->shares; share++)
    for (int tile = 0; tile < job->tile_count; tile++)
      tiles[tile] |= bin_of(job, share, tile)->count > 0;
  if (of_all_ranks)
    tegu_ranks_all_reduce(tiles, job->tile_count, TEGU_HOST_INT, TEGU_MAX);
  *count = 0;
  for (int tile = 0; tile < job->tile_count; tile++)
    if (tiles[tile])
      tiles[(*count)++] = tile;
  return tiles;
}

static void combine_ranks(Job *job, const int *tiles, int count) {
  enum { ROUND = 64 }; // tiles in one message
  job->depths = tegu_reallocate(NULL, (size_t)ROUND * TILE_SAMPLES, sizeof *job->depths);
  for (int done = 0; done < count; done += ROUND) {
    job->round = tiles + done, job->round_length = count - done < ROUND ? count - done : ROUND;
    run_round(job, paint_to_depths);
    tegu_keep_largest_on_first_rank(job->depths, job->round_length * TILE_SAMPLES);
    if (job->image.rgb)
      run_round(job, depths_to_image);
  }
  free(job->depths);
}

// A scene may hold any number at all, so nothing traps here, nor in the threads that start here.
static TeguImage render(const TeguScene *scene, bool together) {
  fenv_t environment;
  feholdexcept(&environment);
  Job job;
  begin_job(&job, scene, !together || tegu_rank == 0);
  job.round_length = job.shares;
  run_round(&job, sort_share);
  int count;
  int *tiles = busy_tiles(&job, together, &count);
  if (together)
    combine_ranks(&job, tiles, count);
  else {
    job.round = tiles, job.round_length = count;
    run_round(&job, paint_to_image);
  }
  free(tiles);
  fesetenv(&environment);
  return end_job(&job);
}

TeguImage tegu_render_scene(const TeguScene *scene) {
  return render(scene, false);
}

TeguImage tegu_render_together(const TeguScene *scene) {
  return render(scene, true);
}
