#!/bin/bash
# Times the programs of bench/everyday, which solve to the default tolerance as users do, on the
# device grid. `make bench` and `make bench-everyday` run this.
# shellcheck source=bench/common.bash
source "$(dirname "$0")/common.bash"
read -ra rows <<<"$EVERYDAY"

# build NAME[.3D]
build() {
  local own=(-grid=hip/multigrid)
  [[ $1 != *.3D ]] || own=(-grid=hip/multigrid3D)
  [[ $1 != elastic ]] || own+=(-DDOUBLE_PRECISION) # it ends in NaN in single precision
  "$BUILD/bin/qcc" -O2 "${own[@]}" "${flags[@]}" -I"$here" "$here/everyday/${1%.3D}.c" \
    -o "$programs/$1" -lm
}

for row in "${rows[@]}"; do
  [[ $row == *:* && -f $here/everyday/${row%%[.:]*}.c ]] || fail "$row is not WORKLOAD:SIZE"
done
build_rows "${rows[@]}"

printf '%-12s %6s %6s %15s\n' workload N steps points.steps/s
for row in "${rows[@]}"; do
  name=${row%:*} size=${row#*:}
  steps=$((size <= 256 ? 100 : 20))
  [[ $name != *.3D ]] || steps=10
  speed=$(speed_of "$programs/$name" "$size" $steps)
  printf '%-12s %6d %6d %15.2e\n' "$name" "$size" $steps "$speed"
done
