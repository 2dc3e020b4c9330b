# The readers of terrain under libFuzzer, briefly and with a fixed seed. FUZZ_SECONDS runs it longer.
# timeout: 3600
needs clang
clang -std=c11 -D_GNU_SOURCE -O0 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -I"$ROOT" "$HERE/programs/terrain.fuzz.c" "$ROOT"/grid/terrain/{build,query,survey}.c \
  "$ROOT/base/report.c" -o fuzzer -lm
mkdir seeds
awk 'BEGIN { for (i = 0; i < 49; i++) print i % 7 / 4, int(i / 7) / 4, i }' >seeds/text
tegu xyz2kdt -p 240 small <seeds/text
cat small.{kdt,sum,pts} >seeds/database
limit=${FUZZ_SECONDS:+-max_total_time=$FUZZ_SECONDS}
./fuzzer -seed=1 "${limit:--runs=2000}" -max_len=4096 -malloc_limit_mb=16 -timeout=20 seeds 2>log ||
  fail "$(tail -n 40 log)"
expect_text log "Done "
