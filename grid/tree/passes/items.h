// The items of a pass, and the loop over them. TG_EACH and TG_VOTE are those of the host or device.

TEGU_FUNCTION int first_item(Tree tree) {
  return tree->item_sets ? tree->tally->starts[tree->first][0] : tree->first;
}

TEGU_FUNCTION int end_of_items(Tree tree) {
  return tree->item_sets ? tree->tally->starts[tree->first + tree->item_sets - 1][TEGU_TREE_LEVELS]
                         : tree->end;
}

// A pass that sorts cells has whole groups for its items.
#define TEGU_RUN_PASS(tree, pass)                                                                  \
  const int first = first_item(tree), end = end_of_items(tree);                                    \
  TG_EACH(item, first, end, (tree)->blocks) {                                                      \
    const int sets = pass(tree, item);                                                             \
    for (int set = 0; (tree)->sorts && set < (tree)->set_count; set++)                             \
      TG_VOTE((tree)->members[set * (tree)->groups + (item - first) / TEGU_GROUP], item,           \
              sets >> set & 1);                                                                    \
  }
