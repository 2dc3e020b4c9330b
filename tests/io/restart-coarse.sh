# A snapshot of a coarser grid keeps the integrals of fractions and tracers, and a sharp interface.
compile "$HERE/programs/coarse.c" at-4
compile "$HERE/programs/coarse.c" at-6 -uniform=6
./at-4 >before
./at-6 >after 2>log
expect_equal "$(grep volumes after)" "$(grep volumes before)"
expect_text after "range 0 1"
expect_text log "'plain' has no .refine"
expect_no_text log "'f' has no .refine"

# Cells a quarter as wide cover a quarter of the area where they are cut.
read -r _ coarse _ < <(grep cut before)
read -r _ by_planes by_slopes < <(grep cut after)
awk "BEGIN { exit !($by_planes < 0.3 * $coarse && $by_slopes < 0.5 * $coarse) }" ||
  fail "cut cells cover $by_planes and $by_slopes, and covered $coarse"
