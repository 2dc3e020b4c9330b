# The readers of STL and polygons under libFuzzer, briefly and with a fixed seed. FUZZ_SECONDS runs it
# longer.
# timeout: 3600
needs clang python3
clang -std=c11 -D_GNU_SOURCE -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -I"$ROOT" "$HERE/corners.fuzz.c" "$ROOT"/grid/surface/*.c \
  "$ROOT"/grid/io/{curves,scanner}.c -o fuzzer -lm
mkdir seeds
(cd seeds && python3 "$HERE/files.py")
limit=${FUZZ_SECONDS:+-max_total_time=$FUZZ_SECONDS}
./fuzzer -seed=1 "${limit:--runs=10000}" -max_len=2048 -malloc_limit_mb=16 -timeout=20 seeds 2>log ||
  fail "$(tail -n 40 log)"
expect_text log "Done "
