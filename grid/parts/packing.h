// Moving values between arrays and messages. This text is compiled for the host and for devices,
// after part_tables.h. A message holds one column after another, each with a value for every cell.

enum { TEGU_PACKED_COLUMNS = 32 };

typedef struct {
  const TeguSeamCell *cells;
  // Entry L*(peer_count + 1) + P counts the cells of the levels before L and the peers before P.
  const int *sums;
  char *messages;
  char *columns[TEGU_PACKED_COLUMNS];
  unsigned wide_columns; // a bit for each whose values take 8 bytes, and not 4
  int first_column, column_count, all_columns, value_bytes;
  int first_level, end_level, peer_count;
  int first, end, blocks, unpacks;
} TeguPacking;

TEGU_FUNCTION void move_seam_cell(const TeguPacking *packing, int item) {
  const TeguSeamCell *entry = packing->cells + item;
  const int *low = packing->sums + packing->first_level * (packing->peer_count + 1) + entry->peer;
  const int *high = packing->sums + packing->end_level * (packing->peer_count + 1) + entry->peer;
  const long long skipped = low[1] - low[0], count = high[1] - high[0] - skipped;
  long long place = (long long)(high[0] - low[0]) * packing->all_columns +
                    packing->first_column * count + entry->number - skipped;
  for (int column = 0; column < packing->column_count; column++, place += count) {
    const int is_wide = packing->wide_columns >> column & 1;
    char *stored = packing->columns[column] + (is_wide ? 8LL : 4LL) * entry->cell;
    char *packed = packing->messages + place * packing->value_bytes;
    char *to = packing->unpacks ? stored : packed;
    const char *from = packing->unpacks ? packed : stored;
    if (is_wide)
      *(unsigned long long *)to = *(const unsigned long long *)from;
    else
      *(unsigned *)to = *(const unsigned *)from;
  }
}
