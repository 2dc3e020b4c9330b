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

# Leaves a stand-in for the CUDA driver in the folder `mock`.
build_mock_driver() {
  needs_plugin cuda
  mkdir mock
  cc -std=c11 -D_GNU_SOURCE= -I"$ROOT" -I"${CUDA_PATH:-/usr/local/cuda}/include" -shared -fPIC \
    "$ROOT/tests/devices/driver.plain.c" -o mock/libcuda.so.1
}
