# The progress line reaches the terminal, and neither of the program's streams.
# needs: script
compile "$HERE/programs/progress.c" progress -progress
script -qec './progress >out 2>log' terminal >/dev/null </dev/null
grep -aqE 't = [0-9]+, step [0-9]+, [0-9.e+]+ cells.steps/s, [0-9:]+ left' terminal ||
  fail "no progress line in: $(cat -v terminal)"
expect_equal "$(cat log)" "done"
expect_no_text out left
TEGU_PROGRESS=0 script -qec './progress >out 2>log' quiet >/dev/null </dev/null
expect_no_text quiet left
