# Ranks that run different loops see each other's values at the seam, and a collective call that
# one rank makes alone is named.
source "$HERE/common.bash"
for grid in hip/multigrid multigrid; do
  compile_mpi "$HERE/branches.c" branches -grid=$grid
  on_ranks 2 ./branches 2>log
  expect_equal "$(grep jumps log | xargs)" "jumps 256 jumps 512 jumps 768"
  on_ranks 2 ./branches periodic 2>log
  expect_equal "$(grep jumps log | xargs)" "jumps 512 jumps 1024 jumps 1536"
done
expect_no_text log "MPI_THREAD"

for call in dump output_field mpi_all_reduce statsf interpolate; do
  expect_failure "Every rank must run the same loops" on_ranks 2 ./branches $call
  expect_text failure "branches.c:"
  expect_no_text failure "MPI_ERR"
  [[ $call == statsf || $call == interpolate ]] || expect_text failure " is at $call"
done

# This answers as an MPI without threads would.
cat >single.c <<'END'
#include <mpi.h>
int MPI_Query_thread(int *granted) { *granted = MPI_THREAD_SINGLE; return MPI_SUCCESS; }
END
mpicc -c single.c
compile_mpi "$HERE/branches.c" single single.o
on_ranks 2 ./single 2>log
expect_equal "$(grep -c 'grants only MPI_THREAD_SINGLE' log)" 1
