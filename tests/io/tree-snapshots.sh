# A tree takes the mesh of any snapshot, and writes the same cells again.
needs python3
programs=$HERE/programs
compile "$programs/snapshots.c" uniform -grid=multigrid
./uniform write good.dump 4
python3 "$programs/snapshots.py"
compile "$programs/tree-snapshots.c" tree

# The header is the first 56 bytes, and older ones lack the root boxes.
same_cells() { cmp <(tail -c +57 "$1") <(tail -c +57 copy); }

expect_equal "$(./tree uneven.dump)" "2 x 1 roots, 20 leaves of levels 1 to 2, error 0"
same_cells uneven.dump
./tree level-24.dump >out
expect_text out "1 x 1 roots, 73 leaves of levels 1 to 24"
same_cells level-24.dump
expect_equal "$(./tree four.dump)" "1 x 1 roots, 64 leaves of levels 3 to 3, error 0"
./uniform read copy 2>log
expect_text log "N 8 L0 2 t 0.5 i 3 fields 3 error 0.0000"
expect_failure "its finest level, 28, is too large for a tree" ./tree deep.dump

# Across a periodic side, the coarse leaves are split until they are within a level of the finest.
./tree level-24.dump periodic >out
expect_text out "1 x 1 roots, 139 leaves of levels 1 to 24"

compile "$programs/read-dump.c" boxes -grid=quadtree
./boxes "$programs/box-3x2.dump" 2>log
expect_match log "$programs/read-dump.expected" 1e-4 1e-4
