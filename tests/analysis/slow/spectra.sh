# Planted waves and Parseval's identity in each dimension, on trees, and on several ranks.
source "$HERE/../spectra.bash"
needs mpi
can_transform hip/ || skip "needs KISS FFT"
for grid in multigrid1D multigrid quadtree hip/multigrid3D hip/octree; do
  can_transform $grid || continue
  compile_mpi "$HERE/../spectra.c" spectra -grid=$grid
  for ranks in 1 3; do
    check_spectra on_ranks $ranks ./spectra 32
    [[ $grid == *1D ]] || check_spectra on_ranks $ranks ./spectra 64 oblong
  done
done
