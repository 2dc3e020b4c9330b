// Sorting cells into sets. A pass over cells returns a bit for each set, and the bits of a group
// are kept as one entry. The three passes here turn the entries into lists, by a prefix sum, so the
// order is that of the cells' numbers and owes nothing to timing.

TEGU_FUNCTION int entry_count(Tree tree) {
  return tree->set_count * tree->groups;
}

TEGU_FUNCTION int chunk_count(Tree tree) {
  return entry_count(tree) / TEGU_GROUP + 1; // the last one holds the end of the last list
}

TEGU_FUNCTION int place_of_entry(Tree tree, int entry) {
  return tree->chunk_places[entry / TEGU_GROUP] + tree->entry_places[entry];
}

// Item: a chunk.
TEGU_FUNCTION int sum_chunks(Tree tree, int chunk) {
  int sum = 0;
  for (int entry = chunk * TEGU_GROUP; entry < (chunk + 1) * TEGU_GROUP; entry++) {
    tree->entry_places[entry] = sum;
    sum += entry < entry_count(tree) ? tg_count_bits(tree->members[entry]) : 0;
  }
  tree->chunk_places[chunk] = sum;
  return 0;
}

TEGU_FUNCTION void note_start(Tree tree, int set, int level) {
  int group = (tree->bases[level] * CHILDREN - tree->first_cell) / TEGU_GROUP;
  group = group < 0 ? 0 : group > tree->groups ? tree->groups : group;
  tree->tally->starts[tree->first_set + set][level] =
      place_of_entry(tree, set * tree->groups + group);
}

// If the new blocks do not fit, the sets of the change are emptied, so that the passes and the
// callbacks which are already queued do nothing.
TEGU_FUNCTION void make_room(Tree tree) {
  TeguTally *tally = tree->tally;
  const int *growing = tally->starts[TEGU_SET_GROWING];
  int overflows = growing[TEGU_TREE_LEVELS] > growing[TEGU_TREE_LEVELS - 1];
  for (int level = 1; level < TEGU_TREE_LEVELS; level++) {
    const int added = tally->added[level] = growing[level] - growing[level - 1];
    overflows |= tally->used[level] + added > tree->bases[level + 1] - tree->bases[level];
  }
  for (int level = 1; level < TEGU_TREE_LEVELS && !overflows; level++)
    tally->used[level] += tally->added[level], tally->live[level] += tally->added[level];
  for (int set = TEGU_SET_SPLITS; set <= TEGU_SET_GROWING && overflows; set++)
    for (int level = 0; level <= TEGU_TREE_LEVELS; level++)
      tally->starts[set][level] = 0;
  tally->overflows = overflows;
}

// Item: one of TG_WORKERS workers, which can wait for each other.
TEGU_FUNCTION int sum_all(Tree tree, int worker) {
  const int share = (chunk_count(tree) + TG_WORKERS - 1) / TG_WORKERS, first = worker * share;
  const int end = first + share < chunk_count(tree) ? first + share : chunk_count(tree);
  int sum = 0;
  for (int chunk = first; chunk < end; chunk++)
    sum += tree->chunk_places[chunk];
  tree->worker_sums[worker] = sum;
  TG_BARRIER;
  sum = tree->first_place;
  for (int earlier = 0; earlier < worker; earlier++)
    sum += tree->worker_sums[earlier];
  for (int chunk = first; chunk < end; chunk++) {
    const int count = tree->chunk_places[chunk];
    tree->chunk_places[chunk] = sum;
    sum += count;
  }
  TG_BARRIER;
  for (int n = worker; n < tree->set_count * (TEGU_TREE_LEVELS + 1); n += TG_WORKERS)
    note_start(tree, n / (TEGU_TREE_LEVELS + 1), n % (TEGU_TREE_LEVELS + 1));
  TG_BARRIER;
  if (worker == 0 && tree->first_set == TEGU_SET_SPLITS)
    make_room(tree);
  return 0;
}

// Item: an entry.
TEGU_FUNCTION int list_members(Tree tree, int entry) {
  const int first = tree->first_cell + entry % tree->groups * TEGU_GROUP;
  int *list = tree->lists + place_of_entry(tree, entry);
  for (unsigned bits = tree->members[entry]; bits; bits &= bits - 1)
    *list++ = first + tg_count_bits((bits & (0 - bits)) - 1);
  return 0;
}
