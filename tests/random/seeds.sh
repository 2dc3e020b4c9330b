# One random program in each dimension. slow/seeds.sh runs many more.
"$HERE/compare" -j "${JOBS:-1}" 1 3
