# Settings that name no device, and machines that lack one.
source "$HERE/common.bash"
build_plain "$HERE/stream.unit.c" stream

for setting in gpu host: host:x host:-1 :0 hostile; do
  TEGU_DEVICE=$setting expect_failure "TEGU_DEVICE is '$setting'; it takes auto, hip" ./stream
done
TEGU_DEVICE=host:1 expect_failure "there is no device host:1" ./stream
TEGU_DEVICE=host:99999999999999999999 expect_failure "there is no device host:" ./stream
TEGU_SHAPES=round expect_failure "TEGU_SHAPES is 'round'" ./stream
TEGU_PROFILE=yes expect_failure "TEGU_PROFILE is 'yes'" ./stream
TEGU_DEVICE=host TEGU_HOST_CC=no-such-cc expect_failure "cannot run no-such-cc" ./stream

TEGU_DEVICE=host ./stream 2>log
expect_no_text log tegu:
TEGU_DEVICE=host TEGU_STATS=missing/stats ./stream 2>log
expect_text log "missing/stats': No such file"
TEGU_DEVICE=host tegu devices >list
expect_text list "TEGU_DEVICE=host takes host:0"
TEGU_DEVICE=host tegu devices --copy >speed
awk '$1 > 0 && $2 == "GB/s" { found = 1 } END { exit !found }' speed || fail "no speed was printed"

if [[ ! $TEST_GPU && -f $BUILD/lib/tegu/libtegu-cuda.so ]]; then
  TEGU_DEVICE=cuda expect_failure "the NVIDIA driver (libcuda.so.1) is not installed" ./stream
fi

# A copy of the command, away from its plugins.
cp "$BUILD/bin/tegu" .
TEGU_DEVICE=hip expect_failure "libtegu-hip.so was not found; build Tegu where the headers" ./tegu devices

# A vendor's library that called libc's accept() would get any function of ours by that name.
if [[ ! $TEST_SANITIZE ]] && nm -D --defined-only tegu | grep ' T '; then
  fail "the command exports functions"
fi
symbols() { nm --defined-only "$@" | awk '$2 ~ /^[TWi]$/ { sub("@.*", "", $3); print $3 }' | sort -u; }
expect_equal "$(comm -12 <(symbols "$BUILD/obj/libtranslator.a" "$BUILD/lib/tegu/libtegu.a") \
  <(symbols -D "$(cc -print-file-name=libc.so.6)"))" ""
