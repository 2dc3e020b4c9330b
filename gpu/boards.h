// A board is a few records in device memory, through which the host and a loop's kernel agree on
// what a run is to do. Its address is the body's uniform 0. This text is also compiled into
// kernels, so it includes nothing.
#ifndef TEGU_GPU_BOARDS_H
#define TEGU_GPU_BOARDS_H

// ---- Bins: numbers of the host that a loop adds to, raises, lowers or sets

enum { TEGU_BINS_ADD, TEGU_BINS_LOWER, TEGU_BINS_RAISE, TEGU_BINS_SET };

// A sum of reals is a long integer in limbs of this many bits, which leave room for 2^33 terms.
// Integers add up to the same in any order.
enum { TEGU_LIMB_BITS = 30, TEGU_NOT_FINITE = 2047 };

// The board has one of these for each array. A first run, with no `words`, surveys the terms.
typedef struct {
  // The survey raises these from zero.
  unsigned long long first_inverted, last; // addresses of bins
  unsigned long long least_inverted, most; // biased exponents; TEGU_NOT_FINITE also marks a NaN
  unsigned long long value;                // that TEGU_BINS_SET stores

  // The second run has several copies of all bins, so that its threads seldom meet.
  unsigned long long *words;
  long long words_per_copy;
  int copies;       // a power of two
  int size_shift;   // a bin has 2^size_shift bytes on the host...
  int limbs;        // ...and this many words here
  int low_exponent; // that of a term whose last bit is the first of limb 0
} TeguBinBoard;

// ---- Sieves: loops that leave some of their points to the host

// Each such point has a record: this key, and then reals. gpu/specialise.h says which.
typedef struct {
  int index[3]; // point_i, point_j and point_k
  int tag;      // 4*point_level + the part
} TeguPointKey;

// A trial run changes no field, and adds records for as long as there is room. The final run does
// the other points, and finds the new values of these in the records, which are sorted by key.
typedef struct {
  char *records;
  int count, capacity, record_bytes, is_final;
} TeguSieveBoard;

#endif
