// How a kernel finds the record of a point. gpu/boards.h and atomics.inc come before.

TEGU_FUNCTION int tegu_is_final(unsigned long long board) {
  return ((const TeguSieveBoard *)board)->is_final;
}

TEGU_FUNCTION TeguPointKey *tegu_key_at(const TeguSieveBoard *sieve, int record) {
  return (TeguPointKey *)(sieve->records + (long long)record * sieve->record_bytes);
}

// Negative if `key` comes before the point, and zero if it is the point's.
TEGU_FUNCTION int tegu_order_of(const TeguPointKey *key, int i, int j, int k, int tag) {
  return key->tag != tag      ? key->tag - tag
         : key->index[0] != i ? key->index[0] - i
         : key->index[1] != j ? key->index[1] - j
                              : key->index[2] - k;
}

// The reals of the point's record, or null if it has none.
TEGU_FUNCTION real *tegu_record(unsigned long long board, int i, int j, int k, int tag) {
  TeguSieveBoard *sieve = (TeguSieveBoard *)board;
  if (!sieve->is_final) {
    const unsigned record = (unsigned)TEGU_ADD(&sieve->count, 1);
    if (record >= (unsigned)sieve->capacity)
      return 0;
    TeguPointKey *key = tegu_key_at(sieve, (int)record);
    key->index[0] = i, key->index[1] = j, key->index[2] = k, key->tag = tag;
    return (real *)(key + 1);
  }
  for (int low = 0, high = sieve->count; low < high;) {
    const int middle = low + (high - low) / 2;
    const int order = tegu_order_of(tegu_key_at(sieve, middle), i, j, k, tag);
    if (order == 0)
      return (real *)(tegu_key_at(sieve, middle) + 1);
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}
