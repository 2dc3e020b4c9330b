# Many positions cost one launch, and many calls of interpolate() get one notice.
source "$HERE/common.bash"
compile "$HERE/programs/probed.c" probed -grid=hip/multigrid
same_as_whole ./probed alone
moves_less_than $((128 * 128 * 4 / 4))
expect_equal "$(statistic few.json copies_to_host)" 4
expect_no_text few.log interpolate
expect_equal "$(cut -d ' ' -f 2- one)" "0.789688 0.207581"
./probed >compared.out 2>compared.log
expect_equal "$(grep -c 'interpolate_array() and foreach_region()' compared.log)" 1
