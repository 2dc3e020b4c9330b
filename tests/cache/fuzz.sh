# The cache reader under libFuzzer, seeded with real entries. FUZZ_SECONDS=1200 makes a long run.
# timeout: 3600
source "$ROOT/tests/devices/common.bash"
needs clang
clang -std=c11 -D_GNU_SOURCE= -I"$ROOT" -O1 -g -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all "$HERE/entry.fuzz.c" "$ROOT"/cache/*.c "$ROOT/gpu/device/diagnosis.c" \
  -lz -o fuzzer

build_plain "$ROOT/tests/devices/stream.unit.c" stream
warm=()
[[ ! -f $BUILD/lib/tegu/libtegu-hip.so ]] || warm=(tegu warm --target gfx90a --)
TEGU_CACHE=$PWD/seeds TEGU_DEVICE=host "${warm[@]}" ./stream
printf '#line 3 "a.c"\na.c:3:1: error: no\na.c(3): error: no\n' >seeds/log

length=-runs=10000
[[ ! ${FUZZ_SECONDS:-} ]] || length=-max_total_time=$FUZZ_SECONDS
TEGU_CACHE=$PWD/cache ./fuzzer -seed=1 -max_len=16384 "$length" seeds 2>fuzz.log ||
  fail "$(tail -n 40 fuzz.log)"
expect_text fuzz.log "Done "
