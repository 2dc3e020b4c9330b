# One random program in each dimension. slow/seeds.sh runs many more.
# Unfused, seed 3 makes 41,000 launches, too many for compute-sanitizer. Seed 53 is 1D too, with 112.
one_dimensional=3
[[ -z ${TEST_GPU_TOOL:-} ]] || one_dimensional=53
"$HERE/compare" -j "${JOBS:-1}" 1 2
"$HERE/compare" $one_dimensional
LAYERS=1 MARCHING=0 "$HERE/compare" 5
