# With -no-view, the blocks of view.h still run, nothing is drawn, and one notice says so.
compile "$HERE/programs/skipped.c" views -no-view -lOSMesa
expect_equal "$(./views 2>log)" 3
expect_equal "$(grep -c 'pictures of view.h are skipped' log)" 1
[[ ! -e movie.mp4 ]] || fail "a film was written"
