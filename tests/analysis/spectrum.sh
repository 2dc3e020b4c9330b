# Planted waves and Parseval's identity on a device, where the samples never come to the host as a
# field does. A box with walls is refused.
source "$HERE/spectra.bash"
can_transform hip/ || skip "needs KISS FFT"
compile "$HERE/spectra.c" spectra -grid=hip/multigrid
check_spectra env TEGU_STATS=stats.json ./spectra 32
expect_equal "$(statistic stats.json host_fallbacks)" 0
expect_equal "$(awk '$2 == 1 { printf "%.4f", $3 }' out)" 1.0000
check_spectra ./spectra 48 oblong

printf '#include "spectrum.h"\nscalar s[];\nint main() {\n  init_grid (8), periodic (right);\n  spectrum ({s});\n}\n' >walls.c
compile walls.c walls
expect_failure 'walls.c:5: error: a spectrum needs a periodic box, and this one has walls along y' ./walls
