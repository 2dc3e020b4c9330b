# The translator under libFuzzer, seeded with the language tests. FUZZ_SECONDS=1200 makes a long run.
needs clang
length=-runs=1500 optimise=-O0
[[ ! ${FUZZ_SECONDS:-} ]] || length=-max_total_time=$FUZZ_SECONDS optimise=-O1
sources=()
for file in "$ROOT"/ast/*.c "$ROOT"/ast/ir/*.c; do
  [[ $file == */includes.c || $file == */string_list.c ]] || sources+=("$file")
done
clang -std=c11 -D_GNU_SOURCE= -I"$ROOT" $optimise -g -fsanitize=fuzzer,address,undefined \
  -fno-sanitize-recover=all "$HERE/translator.fuzz.c" "${sources[@]}" -o fuzzer

mkdir -p seeds
for file in "$ROOT"/tests/language/*.c; do
  grep -v '^#include' "$file" | cc -E -Ddimension=2 -x c - >"seeds/${file##*/}"
done
grep -oE "'[^']*[;}]'$" "$HERE/mistakes.sh" | tr -d "'" | awk '{
  print "scalar a[]; vector u[]; int main() { double s;", $0, "}" > "seeds/mistake" NR }'

./fuzzer -seed=1 -max_len=4096 -timeout=60 -rss_limit_mb=4096 "$length" seeds 2>fuzz.log ||
  fail "$(tail -n 40 fuzz.log)"
expect_text fuzz.log "Done "
