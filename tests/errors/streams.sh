# What a program's own fprintf() could not write is reported, and the run goes on.
cat >write.c <<'END'
#include "utils.h"
int main (int argc, char * argv[])
{
  const char * how = argv[1], * name = argv[argc - 1];
  FILE * fp = !strcmp (how, "stdout") ? stdout : !strcmp (how, "pipe") ? popen (name, "w") : fopen (name, "w");
  for (int k = 0; fp && k < 100000; k++)
    fprintf (fp, "%d\n", k);
  if (!strcmp (how, "flushed"))
    fflush (fp);
  if (!strcmp (how, "closed"))
    fclose (fp);
  if (!strcmp (how, "hidden"))
    (fclose) (fp);
  fputs ("the run went on\n", stderr);
}
END
compile write.c write

for how in closed open; do
  expect_failure "cannot write /dev/full: No space left on device" ./write $how /dev/full
  expect_text failure "the run went on"
  ./write $how table
  expect_equal "$(wc -l <table)" 100000
done
expect_failure "cannot write /dev/full: part was lost" ./write flushed /dev/full
expect_failure "cannot write the standard output: No space" bash -c './write stdout >/dev/full'
expect_failure "cannot write true: Broken pipe" ./write pipe true
expect_text failure "the run went on"
expect_failure "the fopen() before it has failed" ./write closed missing/table
./write hidden table
./write pipe 'wc -l' >count
expect_equal "$(<count)" 100000
