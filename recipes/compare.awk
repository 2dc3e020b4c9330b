# awk -f compare.awk LOG REF [RTOL ATOL]
#
# Prints the first differences between a log and its reference, and fails if there are any. Lines
# that start with "tegu:" are skipped. Without tolerances lines must be equal. With them, numbers
# must be within ATOL + RTOL * |expected|, and words equal.

function next_line(file,    status) {
  do {
    status = (getline line < file)
    line_number[file]++
  } while (status > 0 && line ~ /^tegu:/)
  if (status < 0) {
    print "cannot read " file
    exit 2
  }
  sub(/\r$/, "", line)
  if (line_number[file] == 1 && index(line, "\357\273\277") == 1)
    line = substr(line, 1 + length("\357\273\277"))
  return status
}

function abs(x) {
  return x < 0 ? -x : x
}

# The text with each number replaced by a mark, and the numbers in `values`. Digits in a name, as in
# "u2", are part of the name.
function split_numbers(text, values,    words, before, token, count) {
  split("", values)
  while (match(text, "[A-Za-z_][A-Za-z_0-9]*|" number)) {
    before = substr(text, 1, RSTART - 1)
    token = substr(text, RSTART, RLENGTH)
    text = substr(text, RSTART + RLENGTH)
    if (token ~ /^[A-Za-z_]/) {
      words = words before token
    } else {
      values[++count] = token + 0
      words = words before " \001 "
    }
  }
  words = " " words text " "
  gsub(/[ \t]+/, " ", words)
  return words
}

function agree(found, expected,    a, b, i) {
  if (found "" == expected "")
    return 1
  if (!tolerant || split_numbers(found, a) != split_numbers(expected, b))
    return 0
  for (i in b)
    if (a[i] != b[i] && (abs(b[i]) > 1e308 || abs(a[i] - b[i]) > atol + rtol * abs(b[i])))
      return 0
  return 1
}

BEGIN {
  shown = 10
  number = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?"
  log_file = ARGV[1]; reference = ARGV[2]; rtol = ARGV[3] + 0; atol = ARGV[4] + 0
  tolerant = ARGC > 3
  if (tolerant && (ARGC != 5 || ARGV[3] !~ "^" number "$" || ARGV[4] !~ "^" number "$" ||
                   rtol < 0 || atol < 0)) {
    print "the tolerances must be two numbers, RTOL and ATOL, such as: 1e-4 1e-6"
    exit 2
  }
  for (;;) {
    more_found = next_line(log_file); found = line
    more_expected = next_line(reference); expected = line
    if (!more_found && !more_expected)
      break
    if (more_found && more_expected && agree(found, expected))
      continue
    if (++differences <= shown) {
      print log_file ":" line_number[log_file] ": " (more_found ? found : "(the end)")
      print reference ":" line_number[reference] ": " (more_expected ? expected : "(the end)")
    }
    if (!more_found || !more_expected)
      break
  }
  if (differences)
    print log_file " differs from " reference (differences > shown ? " in " differences " lines" : "") \
      (tolerant ? ", beyond RTOL " ARGV[3] " and ATOL " ARGV[4] : "")
  exit differences > 0
}
