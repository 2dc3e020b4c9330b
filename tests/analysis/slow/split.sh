# Regions, sums, printing loops and probes on three ranks give what one rank gives.
# needs: mpi
for grid in multigrid quadtree; do
  for program in binned probed split; do
    compile "$HERE/../programs/$program.c" alone -grid=hip/$grid -DDOUBLE_PRECISION
    compile_mpi "$HERE/../programs/$program.c" split -grid=hip/$grid -DDOUBLE_PRECISION
    ./alone 128 | grep -v '^at ' | sort >alone.out
    TEGU_STATS=split.json on_ranks 3 ./split 128 | grep -v '^at ' | sort >split.out
    [[ -s alone.out ]] || fail "$program printed nothing"
    expect_match split.out alone.out 1e-12 1e-14
  done
done
