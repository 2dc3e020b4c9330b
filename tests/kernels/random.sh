# Random control flow, pointers and arrays give the same numbers in kernels as on the host.
# SEED chooses other programs.
cc -O0 "$HERE/writer.plain.c" -o writer
./writer "${SEED:-1}" 8 >random.c
compile random.c random -grid=hip/multigrid -w -I"$HERE"
TEGU_STATS=stats ./random 2>log
expect_equal "$(grep -c ': 0 differ' log)" 16
expect_equal "$(statistic stats host_fallbacks)" 0
