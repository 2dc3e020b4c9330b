# What the scripts about devices and the cache share.

# build_plain SOURCE PROGRAM: a C program that uses the library.
build_plain() {
  # shellcheck disable=SC2086 # lists of words
  cc -std=c11 -D_GNU_SOURCE= -I"$ROOT" $TEST_SANITIZE $TEST_CFLAGS "$1" -o "$2" \
    "$BUILD/lib/tegu/libtegu.a" -lz -ldl -lpthread -lm \
    -Wl,--disable-new-dtags,-rpath,"$BUILD/lib/tegu"
}

needs_plugin() {
  [[ -f $BUILD/lib/tegu/libtegu-$1.so ]] || skip "needs the $1 plugin"
}

# Debian's HIPRTC knows neither gfx942 nor gfx1100. .ci/toolkits builds Tegu with one that does.
needs_rocm6() {
  needs_plugin hip
  ldd "$BUILD/lib/tegu/libtegu-hip.so" >libraries
  grep -qE 'libamdhip64\.so\.([6-9]|[1-9][0-9])' libraries || skip "needs ROCm 6 or later"
}

# Leaves a stand-in for the CUDA driver in the folder `mock`.
build_mock_driver() {
  needs_plugin cuda
  mkdir mock
  cc -std=c11 -D_GNU_SOURCE= -I"$ROOT" -I"${CUDA_PATH:-/usr/local/cuda}/include" -shared -fPIC \
    "$ROOT/tests/devices/driver.plain.c" -o mock/libcuda.so.1
}

# check_amd WORKLOAD "ARGUMENTS" TARGET...
# The real HIPRTC compiles every kernel that the run needs, and none spills on gfx90a or gfx942.
check_amd() {
  local target kernels
  needs_plugin hip
  export TEGU_CACHE=$PWD/cache TEGU_DEVICE=host TEGU_HOST_CC='cc -O0' TEGU_STATS=stats
  compile "$(find "$ROOT/bench" -name "$1.c")" "$1" -grid=hip/
  # shellcheck disable=SC2046,SC2086 # lists of words
  tegu warm $(printf -- '--target=%s ' "${@:3}") -- "./$1" $2 >out 2>"$1.log" || fail "$(cat "$1.log")"
  kernels=$(($(statistic stats compiled) + $(statistic stats cache_hits)))
  ((kernels > 0)) || fail "$1 has no kernels"
  expect_text "$1.log" "$3: $kernels kernels"
  for target in "${@:4}"; do # these have plans of their own
    grep -qE "$target: [1-9][0-9]* kernels" "$1.log" || fail "$1 has no kernels for $target"
  done
  ! grep -E '(gfx90a|gfx942): kernel .* spills' "$1.log" || fail "$1 spills registers"
}
