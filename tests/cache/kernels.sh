# Real kernels through the cache, and the commands that look into it.
source "$ROOT/tests/devices/common.bash"
build_plain "$ROOT/tests/devices/load.plain.c" load
export TEGU_CACHE="$PWD/the cache" TEGU_DEVICE=host TEGU_STATS=stats

# The digits 121 and 202 leave both sums of Adler-32 the same.
for number in 121 202 3 4; do
  echo "void step(int **out) { **out = $number; }" >$number
done

# expect_run COMPILED KERNEL...
expect_run() {
  expect_equal "$(./load "${@:2}" 2>log)" "${*:2}"
  expect_equal "$(statistic stats compiled)" "$1"
}

expect_run 2 121 202
expect_run 0 202 121
names=("$TEGU_CACHE"/*)
names=("${names[@]##*/}")
expect_equal "${#names[@]} ${names[0]%-*}" "2 ${names[1]%-*}"
expect_equal "$(stat -c %a "$TEGU_CACHE" "$TEGU_CACHE/${names[0]}" | xargs)" "700 600"

tegu cache list >list
expect_text list "2 kernels"
tegu cache show "${names[0]:0:15}" >shown
expect_text shown "void step(int **out)"
expect_failure "2 kernels have a name that starts with" tegu cache show "${names[0]%-*}"
expect_failure "0 kernels have a name that starts with" tegu cache show ../load
expect_failure "usage: tegu cache" tegu cache lsit

cp "$TEGU_CACHE/${names[1]}" "$TEGU_CACHE/${names[0]}"
expect_failure "${names[0]} is damaged: it holds another key" tegu cache verify
: >"$TEGU_CACHE/${names[0]}"
expect_failure "${names[0]} is damaged: it is shorter than a header" tegu cache verify
expect_run 1 121 202
truncate -s 100 "$TEGU_CACHE/${names[0]}"
expect_failure "${names[0]} is damaged: its length is wrong" tegu cache verify
expect_run 1 121 202
tegu cache verify >verdict
expect_text verdict "2 kernels, 0 damaged"

touch "$TEGU_CACHE/thesis.tex"
tegu cache clear >cleared
expect_equal "$(ls "$TEGU_CACHE")" thesis.tex

# Racing processes compile each kernel once between them.
for racer in 1 2 3 4; do
  TEGU_STATS=stats$racer ./load 121 202 3 4 >out$racer &
done
wait
compiled=0
for racer in 1 2 3 4; do
  expect_equal "$(cat out$racer)" "121 202 3 4"
  ((compiled += $(statistic stats$racer compiled), 1))
done
expect_equal $compiled 4

# An upgraded compiler.
printf '#!/bin/sh\nexec cc "$@"\n' >compiler
chmod +x compiler
TEGU_HOST_CC=./compiler expect_run 1 3
TEGU_HOST_CC=./compiler expect_run 0 3
echo '# newer' >>compiler
TEGU_HOST_CC=./compiler expect_run 1 3

TEGU_CACHE=small TEGU_CACHE_SIZE=30K expect_run 4 121 202 3 4
size=$(cat small/* | wc -c)
((size > 0 && size <= 30 * 1024)) || fail "the cache holds $size bytes"
TEGU_CACHE_SIZE=lots expect_failure "TEGU_CACHE_SIZE is 'lots'" ./load 3

TEGU_CACHE='' XDG_CACHE_HOME=$PWD/xdg expect_run 1 3
TEGU_CACHE='' XDG_CACHE_HOME='' HOME=$PWD/home expect_run 1 3
[[ -d xdg/tegu && -d home/.cache/tegu ]] || fail "the default folders were not made"
TEGU_CACHE='' XDG_CACHE_HOME='' HOME='' expect_run 1 3
expect_text log "kernels are not cached"
TEGU_CACHE=load/inside expect_run 1 3
expect_text log "'load/inside' cannot be used: Not a directory"

theirs=/
if ((EUID == 0)); then
  cp -r "$TEGU_CACHE" theirs
  chown 1 theirs
  theirs=theirs
fi
TEGU_CACHE=$theirs expect_run 1 3
expect_text log "it belongs to another user"

# A read-only folder still serves what it has. Root has to give up its power to write anyway.
unprivileged=()
((EUID != 0)) || unprivileged=(setpriv --bounding-set -dac_override)
echo "void step(int **out) { **out = 5; }" >5
chmod 500 "$TEGU_CACHE"
trap 'chmod 700 "$TEGU_CACHE"' EXIT
expect_equal "$("${unprivileged[@]}" ./load 3 5 2>log)" "3 5"
expect_equal "$(statistic stats cache_hits)" 1
expect_text log "kernels cannot be saved in"
