# A failing rank ends the job, whatever the others are doing and whatever its streams hold.
source "$HERE/common.bash"
# This says when a rank goes on with MPI_Finalize. Open MPI's launcher may not survive an abort then.
cat >finalizing.c <<'END'
#include <mpi.h>
#include <stdio.h>
static int say(MPI_Comm self, int key, void *value, void *state) {
  return fputs("MPI shuts down\n", stderr) < 0;
}
int MPI_Init_thread(int *argc, char ***argv, int wanted, int *granted) {
  int key, status = PMPI_Init_thread(argc, argv, wanted, granted);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, say, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL); // the first to be set is the last to be deleted
  return status;
}
END
mpicc -c finalizing.c
compile_mpi "$HERE/ending.c" program finalizing.o

expect_failure "error: assertion" on_ranks 3 ./program late
expect_no_text failure "MPI shuts down"
expect_failure "rank 1 has ended while rank 0 still needs it" on_ranks 2 ./program finalize
SECONDS=0
expect_failure "error: assertion" on_ranks 2 ./program pipe
((SECONDS < 60)) || fail "the job waited for the reader of its pipe"
