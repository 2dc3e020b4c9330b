# A loop that prints or warns in a few cells gives the text of the host, and moves no field.
source "$HERE/common.bash"
compile "$HERE/programs/sieved.c" sieved -grid=hip/multigrid -DQUICK=1
same_as_whole ./sieved
moves_less_than $((128 * 128 * 4 / 2))
expect_failure "TEGU_HOST_CELLS is 'many'" env TEGU_HOST_CELLS=many ./sieved
