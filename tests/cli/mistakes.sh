# Mistakes in flags, grids and headers, and input past the limits.
needs python3

echo 'int main() { init_grid (4); }' >ok.c

expect_failure 'no program is named' qcc
expect_failure 'absent.c: error: there is no such file' qcc absent.c
expect_failure '-o needs a value' qcc ok.c -o
expect_failure 'would overwrite the source' qcc ok.c -o ./ok.c
expect_text ok.c init_grid
expect_failure '-grid=hexagons: unknown grid; the grids are multigrid' qcc -grid=hexagons ok.c
expect_failure '-grid=: unknown grid' qcc -grid= ok.c
expect_failure 'unknown grid' qcc -grid=metal/multigrid ok.c
expect_failure 'write -grid=GRID' qcc -grid multigrid ok.c
expect_failure 'write -uniform=LEVEL' qcc -uniform 8 ok.c
for level in '' -1 31 8x 99999999999999999999; do
  expect_failure 'give a level from 0 to 30' qcc "-uniform=$level" ok.c
done
expect_failure 'there is no such folder' qcc -solvers=nowhere ok.c
expect_failure 'the dimension is 1, 2 or 3' qcc -Ddimension=4 ok.c
expect_failure "does not have Basilisk's flag -python" qcc -python ok.c
expect_failure '-no-such-flag' qcc -no-such-flag ok.c
CC99=absent-compiler expect_failure "cannot run the C compiler 'absent-compiler'" qcc ok.c
CC99=qcc expect_failure 'not qcc' qcc ok.c
TMPDIR=$PWD/absent expect_failure 'set TMPDIR' qcc ok.c
expect_failure "'frobnicate' is not a command" tegu frobnicate

# refused TEXT MESSAGE...: compiling the text gives each message.
refused() {
  printf "$1" >bad.c
  expect_failure "$2" qcc -autolink bad.c -o bad
  for message in "${@:3}"; do expect_text failure "$message"; done
  [[ ! -e bad ]] || fail "a failed compilation left its output"
}

refused '\n#include "lost.h"\n#include "gone.h"\n' \
  'bad.c:2: error: cannot find the header "lost.h"' '| #include "lost.h"' -more-solvers=DIR 'bad.c:3: error'
refused '#include "grid/hexagons.h"\n' 'bad.c:1: error' 'the grids are'
refused '#include "grid/metal/multigrid.h"\n' "bad.c:1: error: unknown grid 'metal/multigrid'"
refused '@def twice(x)\n2*x\n' 'bad.c:1: error: this @def never ends'
refused '\xFF\xFEi\0n\0t\0' 'save it as UTF-8'
refused '#include "/dev/zero"\n' 'not a regular file'
refused '#pragma autolink $(touch ran)\nint main() {}\n' 'cannot split'
[[ ! -e ran ]] || fail "#pragma autolink ran a command"

truncate -s 33M large.c
expect_failure 'limit of 32 MiB' qcc large.c

{
  echo "#define A0 \"$(printf '%01000d' 0)\""
  for n in {1..40}; do echo "#define A$n A$((n - 1)) A$((n - 1))"; done
  echo 'const char * text = A40;'
} >doubling.c
expect_failure 'macros expand past the limit' qcc doubling.c
sed -i '1s/.*/#define A0/' doubling.c
expect_failure 'macros expand past the limit' qcc doubling.c
python3 -c 'import resource, subprocess, sys
subprocess.run(["qcc", "doubling.c"], stderr=subprocess.DEVNULL)
sys.exit(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 1 << 20)' || fail "it took over 1 GB"

mkdir many
touch many/{1..2100}.h
printf '#include "many/%s.h"\n' {1..2100} >many.c
expect_failure 'more than 2048 files' qcc many.c
