# `tegu selftest` passes from an installed Tegu. It fails on a planted fault, a crash and a hang, and
# names the switch that avoids each.
make -s -C "$ROOT" BUILD="${BUILD#"$ROOT/"}" -o all install PREFIX="$PWD/my tegu"
PATH=$PWD/my\ tegu/bin:$PATH
export TEGU_HOST_CC='cc -O0'
report=tegu-selftest.txt

tegu selftest --quick >out || fail "$(cat out)"
expect_equal "$(tail -n 1 $report)" "$(grep -c '^ok ' $report) passed, 0 failed"
expect_text $report "Tegu: $(tegu --version | cut -d ' ' -f 2)"
for check in copies 'tiles, single' 'marching, double' 'lists, single' 'reductions, double' \
  'trees, double'; do
  expect_text $report "ok    $check"
done

expect_failure "'tile' is no option or check" tegu selftest tile
expect_failure "--timeout takes a whole number" tegu selftest --timeout
TEGU_DEVICE=host:1 expect_failure "0 passed, 1 failed" tegu selftest --quick
expect_text $report "there is no device host:1"

# A compiler that puts $FAULT at the start of each kernel whose name starts with $KERNELS.
cat >faulty <<'END'
#!/bin/bash
source=$(cat)
[[ $source != *"TG_NAME $KERNELS"* ]] || source=${source//TG_ENTER;/TG_ENTER; $FAULT;}
exec cc "$@" -O0 <<<"$source"
END
chmod +x faulty
export TEGU_DEVICE=host TEGU_HOST_CC=./faulty

# planted KERNELS FAULT TEXT ARGUMENT...
planted() {
  KERNELS=$1 FAULT=$2 TEGU_CACHE=$(mktemp -d -p .) expect_failure "$3" tegu selftest "${@:4}"
  expect_text $report "$3"
}

planted tile $'\n#define sinf(x) (1.01f*sinf(x))\n' "1 passed, 1 failed" reductions
expect_text $report "FAIL  reductions, single"
expect_text $report " device differs from host"
expect_text $report "To avoid this, set TEGU_FUSE=0"
planted plain '__builtin_trap()' "it crashed" functions
expect_text $report "No switch avoids this"

printf '#!/bin/sh\nexec sleep 12\n' >faulty
TEGU_CACHE=$PWD/empty expect_failure "it was stopped after 10 s" tegu selftest --timeout 10 launches graphs
expect_text $report "The other checks need this one"
