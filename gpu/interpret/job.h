// What the interpreter is given to run one body. This header is also part of its source.
#ifndef TEGU_GPU_INTERPRET_JOB_H
#define TEGU_GPU_INTERPRET_JOB_H

// A thread's registers and totals take 2 KiB. A GPU's driver sets aside as much for every thread
// that the device can hold.
enum { TEGU_REGISTER_COUNT = 224, TEGU_MOST_TOTALS = 16, TEGU_JOB_INPUT_BYTES = 3200 };

// A point reads its own cell from `own`, and writes there. It reads other cells from `others`.
typedef struct {
  void *own, *others;
  long long stride[2], layer_stride;
  int anchor, holds_ints;
} TeguJobSlot;

// Its registers from 1 up to `cleared` start as zero. The totals come first among them.
typedef struct {
  int start, cleared;
  int low[3], end[3]; // of its points, on a uniform grid
  unsigned guard;     // on a tree, as in TeguCellRun
} TeguJobPart;

typedef struct {
  int kind;    // as in gpu/render/reduce.inc
  int adds_up; // each point starts from zero, and adds its share afterwards
  long long start;
} TeguJobTotal;

typedef struct {
  const void *instructions;
  const long long *constants;
  int part_count, total_count, has_rests, uniforms; // the last is their offset in `inputs`
  TeguJobPart parts[3];
  TeguJobTotal totals[TEGU_MOST_TOTALS];
  union {
    TeguJobSlot slots[TEGU_JOB_INPUT_BYTES / sizeof(TeguJobSlot)];
    char bytes[TEGU_JOB_INPUT_BYTES];
  } inputs;
} TeguJob;

#endif
