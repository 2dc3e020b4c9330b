# A device writes the same VTK files as the CPU grid, which vtk.sh has the VTK library read.
mkdir cpu device
compile "$HERE/programs/series.c" cpu/series -grid=multigrid
compile "$HERE/programs/series.c" device/series -grid=hip/multigrid -DDOUBLE_PRECISION
for folder in cpu device; do
  (cd $folder && ./series 1 && ./series 3)
done
for file in "a & b-000"{0..3}.vti "a & b.pvd" legacy.vtk; do
  cmp "cpu/$file" "device/$file"
done

cd device
rm series.dump "a & b-0002.vti"
ln -sf /dev/full "a & b-0001.vti"
expect_failure "output_vti: cannot write a & b-0001.vti: No space left on device" ./series 2
[[ -s "a & b-0002.vti" ]] || fail "the run did not go on"
