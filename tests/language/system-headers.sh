# Any system header may be included, with types that only the platform's compiler knows.
mkdir platform
cat >platform/vectors.h <<'HEADER'
typedef __OnlyHere32x4_t lanes;
extern lanes scale (lanes, const __OnlyHere_t *);
HEADER
printf '#include <vectors.h>\nlanes spare;\nint main() { spare = scale (spare, 0); }\n' >foreign.c
qcc -isystem platform -source foreign.c
expect_text _foreign.c 'spare = scale(spare, 0);'

# Those of C and POSIX, where the system has them.
for name in aio arpa/inet assert complex ctype dirent dlfcn errno fcntl fnmatch getopt glob iconv \
  inttypes iso646 libgen locale netdb poll pthread pwd regex sched search semaphore setjmp spawn \
  stdalign stdatomic stdnoreturn sys/ioctl sys/mman sys/socket sys/stat sys/times sys/wait termios \
  tgmath threads uchar wchar wctype xmmintrin; do
  printf '#if __has_include(<%s.h>)\n#include <%s.h>\n#endif\n' $name $name
done >many.c
cat >>many.c <<'PROGRAM'
typedef double pair __attribute__((vector_size(16)));
int main()
{
  pair p = {1., 4.};
  p = p*p;
  struct stat status;
  fprintf (stderr, "%g %g %d\n", sqrt (p[1]), creal (exp (0.*I)), stat (".", &status) == 0 and S_ISDIR (status.st_mode));
}
PROGRAM
for compiler in gcc clang; do
  command -v $compiler >/dev/null || continue
  CC99=$compiler qcc -source many.c
  $compiler -w -fsyntax-only _many.c
done
compile many.c many
./many 2>log
expect_equal "$(<log)" '4 1 1'
