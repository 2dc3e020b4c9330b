# Each example runs on a coarse grid, behaves as its text says, and draws its picture.

# runs NAME N CONDITION: the condition is on first[] and last[], the numbers in its log.
runs() {
  compile "$ROOT/examples/$1.c" "$1" -O1
  "./$1" "$2" >out 2>log
  grep '^t =' log | sed -E 's/(^|, )[a-z]+ =/ /g; s/ (s|m3|m\/s)//g' >numbers
  awk "NR == 1 { split(\$0, first) } { split(\$0, last) } END { exit !($3) }" numbers ||
    fail "$1: $3 does not hold in"$'\n'"$(cat numbers)"
  expect_equal "$(head -c 4 "$1.png" | tail -c 3)" PNG
}

runs dam 32 'last[1] == 10 && last[2] == first[2] && last[3] > 3'
runs turbulence 64 'last[1] == 80 && last[2] > 0 && last[2] < first[2] / 2'
runs bubble 16 'last[1] == 3 && first[2] == 0.5 && last[2] > 0.9 && last[2] < 1.2'
runs taylor-green 16 'last[1] == 8 && first[2] == 0.125 && last[2] > 0.04 && last[2] < 0.11'
expect_text taylor-green.pvd taylor-green-0004.vti
