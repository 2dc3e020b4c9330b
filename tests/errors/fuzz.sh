# The translator under libFuzzer, seeded with the language tests. FUZZ_SECONDS=1200 makes a long run.
# timeout: 3600
needs clang
length=-runs=1500 optimise=-O0
[[ ! ${FUZZ_SECONDS:-} ]] || length=-max_total_time=$FUZZ_SECONDS optimise=-O1
mapfile -t sources < <(find "$ROOT/ast" -name '*.c' -not -path "$ROOT/ast/source/*")
sources+=("$ROOT"/base/{arena,report,string_list,text}.c)
clang -std=c11 -D_GNU_SOURCE= -I"$ROOT" $optimise -g -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION \
  "$HERE/translator.fuzz.c" "${sources[@]}" -o fuzzer

# A first byte of "g" asks for a 2D multigrid with layers, on a device.
mkdir -p seeds
for file in "$ROOT"/tests/language/*.c; do
  { printf g && grep -v '^#include' "$file" | cc -E -P -Ddimension=2 -x c -; } >"seeds/${file##*/}"
done
grep -oE "'[^']*[;}]'$" "$HERE/mistakes.sh" | tr -d "'" | awk '{
  print "gscalar a[]; vector u[]; int main() { double s;", $0, "}" > "seeds/mistake" NR }'

printf 'g%s\n' 'typedef struct L L; typedef __typeof__(1 + h()) U; enum E { A = -1, B = 1 << 3 };
struct L { L *next; union { int i; char b[4]; }; struct { unsigned a : 3, : 2; } f; double g[2][2]; };
static int (*const table[])(int) = {[1] = abs, abs}, r[] = {[0 ... 2] = 7, 9};
_Static_assert(B == 8, "b"); double f(int n, double m[n][n], ...) {
  L l = {.i = 5, .f.a = 6, .g = {{1}, [1][1] = 4}}, *p = &l; char s[] = "a\t" "b"; U u = {1, 2};
  switch (n) { case 0 ... 3: return sizeof l + _Alignof(L); default: goto end; }
  do n = ({ __auto_type t = p->i; t % 2; }) ?: _Generic(n, int: 1, default: 0); while (n--);
  scalar a[]; foreach() { L k = l; switch (k.i) { case 1: a[] = m[0][r[1]] + table[1](*s); } }
  end: return __builtin_offsetof(L, b[1]) + (long)0x1p1 + __real__ u; }
int main() { f(1, 0); }' >seeds/c

./fuzzer -seed=1 -max_len=4096 -timeout=60 -rss_limit_mb=4096 "$length" seeds 2>fuzz.log ||
  fail "$(tail -n 40 fuzz.log)"
expect_text fuzz.log "Done "
