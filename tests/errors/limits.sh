# A program past one of the translator's limits is refused with a message, within its memory. One
# just inside them is translated.

[[ $BUILD == *sanitize* ]] || ulimit -v 1048576

# repeated COUNT TEXT
repeated() {
  awk -v count="$1" -v text="$2" 'BEGIN { for (n = 0; n < count; n++) printf text, n, n + 1, n + 1 }'
}

refuses() {
  cat >large.c
  expect_failure "$1" qcc -source large.c
  expect_text failure 'error: '
}

accepts() {
  cat >large.c
  qcc -source large.c
  expect_text _large.c "$1"
}

echo "int n = $(repeated 2000 '(')1$(repeated 2000 ')');" | refuses 'nest more than 1000 deep'
echo "int main() { $(repeated 5000 'if (N) ');}" | refuses 'nest more than 1000 deep'
echo "int n = $(repeated 5000 '- ')1;" | refuses 'nest more than 1000 deep'
echo "int n = $(repeated 5000 '1 + ')1;" | refuses 'more than 4000 operators'
echo "int $(repeated 100 '*')p;" | refuses 'more than 64 pointers'
echo "struct { $(repeated 2000 'int m%d;') } s;" | refuses 'at most 1024 members'
echo "int main() { printf ($(repeated 2000 '0,')0); }" | refuses 'more than 1024 items'
echo "$(repeated 17000 'scalar f%d[];')" | refuses 'more than 16384 fields'
echo "$(repeated 4100 'const scalar c%d[] = 1;')" | refuses 'more than 4096 constant'
echo "$(repeated 70 'struct { ')int m;$(repeated 70 '} s;')" | refuses 'nests at most 64 deep'
echo "int $(repeated 1100 'r%d, ')r; int main() { foreach ($(repeated 1100 'reduction(+:r%d) ')); }" |
  refuses 'at most 1024 reductions'
echo "int main() { $(repeated 40 'foreach_dimension() ')N++; }" | refuses 'more than 600 MB'
echo "int main() { return $(repeated 40 'sq(')N$(repeated 40 ')'); }" | refuses 'more than 600 MB'
echo 'macro a() { b(); } macro b() { a(); } int main() { a(); }' | refuses 'nest more than'
echo "$(repeated 400000 ';;;;;;;;\n')" | refuses 'more than 3000000 tokens'

echo "scalar a[]; int main() { foreach() a[] = $(repeated 3900 'x + ')1; }" | accepts 'x + x + 1'
echo "int main() { $(repeated 900 'if (N == %d) N = 0; else ');}" | accepts 'N == 899'
