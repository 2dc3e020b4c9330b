# Probes move cells and not fields, and a freed grid gives its memory back.
compile "$HERE/programs/transfers.c" transfers -grid=hip/multigrid
TEGU_STATS=probes.json ./transfers
expect_equal "$(statistic probes.json host_fallbacks)" 0
moved=$(($(statistic probes.json bytes_to_host) + $(statistic probes.json bytes_to_device)))
((moved > 0 && moved < 20000)) || fail "$moved bytes moved to probe a field of 1 MB"

TEGU_STATS=few.json ./transfers 2
TEGU_STATS=many.json ./transfers 200
expect_equal "$(statistic many.json peak_bytes)" "$(statistic few.json peak_bytes)"
