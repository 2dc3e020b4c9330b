# Programs link these libraries, so each name in them has the prefix that programs leave alone.
for library in "$BUILD"/lib/tegu/*.a; do
  nm --defined-only --extern-only --format=just-symbols "$library" >names
  expect_text names tegu_enqueue
  # Names that start with two underscores are the sanitizers'.
  ! grep -vE '^(tegu_|__|$)|:$' names || fail "those names in ${library##*/} lack the prefix tegu_"
done
