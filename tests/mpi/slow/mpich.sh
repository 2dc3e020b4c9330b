# Two ranks of MPICH give what one does, on the CPU and on a device. .ci/toolkits runs this.
source "$HERE/../common.bash"
needs mpi
[[ $(mpirun --version) == *HYDRA* ]] || skip "needs MPICH"
check_seams multigrid 64 2 2
check_seams hip/multigrid 64 2 ""
ldd seams >libraries
expect_no_text libraries libopen-pal
(($(statistic stats-2 messages) > 0)) || fail "the ranks exchanged nothing"
