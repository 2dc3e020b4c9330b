# For the tests of spectra.c.

# Whether a library for Fourier transforms is there for that grid.
can_transform() {
  [[ $1 == hip/* && $TEST_GPU && -e /dev/nvidiactl && ${TEGU_DEVICE:-} != host ]] ||
    PATH=$PATH:/sbin ldconfig -p | grep libkissfft-float.so.131 >/dev/null
}

# check_spectra COMMAND...
check_spectra() {
  "$@" >out 2>log || fail "$* failed:"$'\n'"$(cat log)"
  grep -v '^tegu:' log | diff "$ROOT/tests/analysis/spectra.expected" - || fail "in $*"
}
