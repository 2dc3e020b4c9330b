# What the scripts about mistakes share. `flags` are more for qcc.
flags=()

# rejects MESSAGE STATEMENT: the statement is line 6, in main().
rejects() {
  printf 'scalar a[];\nvector u[];\nvoid f (int n, double w = 1.) {}\nint main() {\n%s\n%s\n}\n' \
    '  double s = 0.; const char * text = "";' "$2" >wrong.c
  expect_message "$1" 6 "$2"
}

# rejects_outside MESSAGE DECLARATION: the declaration is line 2.
rejects_outside() {
  printf 'scalar a[];\n%s\nint main() {}\n' "$2" >wrong.c
  expect_message "$1" 2 "$2"
}

expect_message() {
  expect_failure "$1" qcc -source "${flags[@]}" wrong.c
  expect_text failure "wrong.c:$2: error: "
  expect_text failure "$2 | $3"
  (($(wc -l <failure) <= 3)) || fail "too much output for: $3"$'\n'"$(<failure)"
}
