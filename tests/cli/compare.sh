# The comparison of a log with its reference.

same() {
  printf "$1" >log
  printf "$2" >ref
  compare_logs log ref "${@:3}" >verdict || fail "'$1' should match '$2' ${*:3}"
}

different() {
  printf "$1" >log
  printf "$2" >ref
  ! compare_logs log ref "${@:3}" >verdict || fail "'$1' should not match '$2' ${*:3}"
}

same 'a 1\ntegu: a notice\nb 2\n' 'a 1\nb 2\n'
same 'a 1\n' '\xEF\xBB\xBFa 1\r\n'
same 'a 1\n' 'a 1'
different '1.0\n' '1\n'
different 'a  1\n' 'a 1\n'
different 'a\n' 'a\nb\n'
expect_text verdict '(the end)'
different 'a\nb\n' 'a\n'
different '' 'a\n'
different 'a\0b\n' 'a\n'

same 'x=1.0005, (-2e3)\n' 'x=1, (-2001)\n' 1e-3 0
different 'x=1.002\n' 'x=1\n' 1e-3 0
expect_text verdict 'log:1: x=1.002'
same 'a -1e-9\n' 'a  0\n' 0 1e-8
different 'a 1e-7\n' 'a 0\n' 1 1e-8
different 'b 1\n' 'a 1\n' 1 1
different '1e-30\n' '1e-3\n' 0.1 0
different 'u2 1\n' 'u3 1\n' 1 1
different 'a nan\n' 'a 1\n' 1 1e30
different 'a -inf\n' 'a 1\n' 1 1e30
different 'a 1 2\n' 'a 1\n' 1 1
different '1e999\n' '1\n' 1 1
different '1\n' '1e999\n' 1 1

printf '\xEF\xBB\xBF1e-2\t0 # loose\r\n' >tol
same '1.005\n' '1\n' tol
for text in '' '1e-2' '1e-2 0 0' '0,01 0' '-1 0' 'tight 0'; do
  echo "$text" >tol
  different '1\n' '1\n' tol
  expect_text verdict 'two numbers'
done
