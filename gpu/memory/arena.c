#include "gpu/memory/arena.h"

#include "base/report.h"
#include "gpu/device/device.h"
#include "gpu/memory/layout.h"
#include "gpu/profile.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 256, MEBIBYTE = 1 << 20, SMALLEST_SLAB = 2 << 20, LARGEST_SLAB = 256 << 20 };

typedef struct TeguSlab {
  char *memory;
  size_t bytes, used;
  int taken; // blocks in use
  struct TeguSlab *next;
} Slab;

// A program has few sizes, one or two per level, so free blocks are kept by exact size.
typedef struct TeguBin {
  size_t bytes;
  TeguBlock *free;
  struct TeguBin *next;
} Bin;

static Slab *slabs;
static Bin *bins;
static size_t bytes_taken, bytes_reserved;

static Bin *bin_for(size_t bytes) {
  Bin *bin = bins;
  while (bin && bin->bytes != bytes)
    bin = bin->next;
  if (!bin) {
    bin = tegu_allocate(1, sizeof *bin);
    *bin = (Bin){.bytes = bytes, .next = bins};
    bins = bin;
  }
  return bin;
}

static void forget_blocks_of_idle_slabs(Bin *bin) {
  for (TeguBlock **link = &bin->free; *link;) {
    TeguBlock *block = *link;
    if (block->slab->taken) {
      link = &block->next;
    } else {
      *link = block->next;
      free(block);
    }
  }
}

static void release_idle_slabs(void) {
  tegu_device_wait();
  for (Bin *bin = bins; bin; bin = bin->next)
    forget_blocks_of_idle_slabs(bin);
  for (Slab **link = &slabs; *link;) {
    Slab *slab = *link;
    if (slab->taken) {
      link = &slab->next;
    } else {
      *link = slab->next;
      bytes_reserved -= slab->bytes;
      tegu_device_release(slab->memory);
      free(slab);
    }
  }
}

// Slabs grow with the arena, so that a run asks the driver only a few times. Memory checkers
// cannot see an overrun within a slab, so TEGU_SLABS=0 gives each block its own.
static size_t generous_size(size_t bytes) {
  const char *slabs = getenv("TEGU_SLABS");
  if (slabs && strcmp(slabs, "0") == 0)
    return bytes;
  size_t wanted = bytes_reserved < SMALLEST_SLAB ? SMALLEST_SLAB : bytes_reserved;
  if (wanted > LARGEST_SLAB)
    wanted = LARGEST_SLAB;
  return wanted < bytes ? bytes : wanted / bytes * bytes;
}

static Slab *new_slab(size_t bytes, const char *subject) {
  if (bytes_reserved > 2 * tegu_stats.peak_bytes + LARGEST_SLAB)
    release_idle_slabs(); // left by grids of other sizes
  size_t size = generous_size(bytes);
  char *memory = tegu_device_allocate(size);
  if (!memory) {
    release_idle_slabs();
    size = bytes;
    memory = tegu_device_allocate(size);
  }
  if (!memory)
    tegu_fatal("out of device memory: '%s' needs %.1f MiB, and %.1f MiB is free (fields hold %.1f "
               "MiB). Use a smaller grid, single precision or more ranks",
               subject, (double)bytes / MEBIBYTE, (double)tegu_device_free_bytes() / MEBIBYTE,
               (double)bytes_taken / MEBIBYTE);
  tegu_device_clear(memory, size, subject); // tiles load margins and padding
  Slab *slab = tegu_allocate(1, sizeof *slab);
  *slab = (Slab){.memory = memory, .bytes = size, .next = slabs};
  slabs = slab;
  bytes_reserved += size;
  if (bytes_reserved > tegu_stats.reserved_bytes)
    tegu_stats.reserved_bytes = bytes_reserved;
  return slab;
}

static TeguBlock *cut_block(Bin *bin, const char *subject) {
  Slab *slab = slabs;
  while (slab && slab->bytes - slab->used < bin->bytes)
    slab = slab->next;
  if (!slab)
    slab = new_slab(bin->bytes, subject);
  TeguBlock *block = tegu_allocate(1, sizeof *block);
  *block = (TeguBlock){.memory = slab->memory + slab->used, .slab = slab, .bin = bin};
  slab->used += bin->bytes;
  return block;
}

TeguBlock *tegu_arena_take(size_t bytes, const char *subject) {
  Bin *bin = bin_for((size_t)tegu_round_up((int64_t)bytes, ALIGNMENT));
  TeguBlock *block = bin->free;
  if (block)
    bin->free = block->next;
  else
    block = cut_block(bin, subject);
  block->slab->taken++;
  bytes_taken += bin->bytes;
  if (bytes_taken > tegu_stats.peak_bytes)
    tegu_stats.peak_bytes = bytes_taken;
  return block;
}

void tegu_arena_give(TeguBlock *block) {
  if (!block)
    return;
  block->slab->taken--;
  bytes_taken -= block->bin->bytes;
  block->next = block->bin->free;
  block->bin->free = block;
}

size_t tegu_arena_idle_bytes(void) {
  return bytes_reserved - bytes_taken;
}
