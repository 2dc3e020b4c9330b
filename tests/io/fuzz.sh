# The snapshot reader under libFuzzer, briefly and with a fixed seed. FUZZ_SECONDS runs it longer.
# timeout: 3600
needs clang python3
clang -std=c11 -D_GNU_SOURCE -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -I"$ROOT" "$HERE/programs/snapshot.fuzz.c" \
  "$ROOT"/grid/io/{buffered,format,together,together.serial}.c "$ROOT/base/report.c" -o fuzzer -lm
compile "$HERE/programs/snapshots.c" snapshots
mkdir seeds
cd seeds
../snapshots write good.dump 4
python3 "$HERE/programs/snapshots.py"
cd ..
limit=${FUZZ_SECONDS:+-max_total_time=$FUZZ_SECONDS}
./fuzzer -seed=1 "${limit:--runs=4000}" -max_len=8192 -malloc_limit_mb=16 -timeout=20 seeds 2>log ||
  fail "$(tail -n 40 log)"
expect_text log "Done "
