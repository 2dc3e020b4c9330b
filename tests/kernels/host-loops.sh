# A loop that no device can run gives the CPU grid's answer, with one notice of the line and cause.
source=$HERE/programs/host-loops.c
at() { echo "($source:$(grep -n "// $1\$" "$source" | cut -d: -f1))"; }

for grid in multigrid hip/multigrid; do
  compile "$source" program -grid=$grid
  TEGU_STATS=stats ./program >out 2>log
  expect_equal "$(cat out)" "15 9 9 9 16"
done
expect_equal "$(statistic stats host_fallbacks)" 6
expect_text log "it calls rand $(at rand)"
expect_text log "it indexes a pointer of unknown extent by the point's data $(at table)"
expect_text log "it changes the static variable 'count' $(at static)"
expect_text log "steps calls itself $(at recursive)"
expect_text log "it changes the outer variable 'calls' $(at outer)"
expect_text log "it calls printf $(at print)"

tegu check "$source" -grid=hip/multigrid >foreseen 2>&1 || true
expect_text foreseen "it calls rand $(at rand)"
expect_text foreseen "it changes the outer variable 'calls' $(at outer)"
expect_text foreseen "it calls printf $(at print)"
