# One random program in each dimension. slow/seeds.sh runs many more.
"$HERE/compare" 1 3
