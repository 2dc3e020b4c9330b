#!/bin/bash
# Times the uniform workloads on the device grid. `make bench` and `make bench-uniform` run this.
# shellcheck source=bench/common.bash
source "$(dirname "$0")/common.bash"
read -ra workloads <<<"$WORKLOADS"
read -ra sizes <<<"$SIZES"

# steps_of WORKLOAD SIZE
steps_of() {
  local small=$(($2 <= 512))
  case $1 in
    heat | spinodal) echo $((small ? 5000 : 1000)) ;;
    shallow | tracer | interface) echo $((small ? 2000 : 100)) ;;
    *) echo $((small ? 200 : 20)) ;;
  esac
}

for name in "${workloads[@]}"; do
  [[ -f $here/$name.ref ]] || fail "there is no workload named $name"
  [[ -z $PEER || -x $PEER/$name ]] || fail "PEER has no executable $PEER/$name"
done

mkdir -p "$programs"
printf '%s\0' "${workloads[@]}" | xargs -0 -P "$(nproc)" -I{} \
  "$BUILD/bin/qcc" -O2 -grid=hip/multigrid "${flags[@]}" "$here/{}.c" -o "$programs/{}" -lm

copy=$("$BUILD/bin/tegu" devices --copy)
echo "$copy"
echo "The copy moves copy-bytes in the time that the workload takes for one point and step."
printf '%-10s %6s %6s %15s %11s' workload N steps points.steps/s copy-bytes
[[ -z $PEER ]] || printf ' %10s %7s' peer ratio
echo

for name in "${workloads[@]}"; do
  for size in "${sizes[@]}"; do
    steps=$(steps_of "$name" "$size")
    ours=$(speed_of "$programs/$name" "$size" "$steps")
    theirs=
    [[ -z $PEER ]] || theirs=$(speed_of "$PEER/$name" "$size" "$steps")
    echo "$name $size $steps $ours ${copy%% *} $theirs" | awk '{
      printf "%-10s %6d %6d %15.2e %11.1f", $1, $2, $3, $4, 1e9*$5/$4
      if (NF > 5) printf " %10.2e %7.2f", $6, $4/$6
      print "" }'
  done
done
