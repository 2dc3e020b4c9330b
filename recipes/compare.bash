# compare_logs LOG REF [TOL_FILE | RTOL ATOL]
compare_logs() {
  local tolerances=("${@:3}")
  if (($# == 3)); then
    read -r -d '' -a tolerances < <(LC_ALL=C sed '1s/^\xEF\xBB\xBF//; s/#.*//; s/\r//' "$3") || true
    ((${#tolerances[@]})) || tolerances=(none)
  fi
  LC_ALL=C awk -f "${BASH_SOURCE[0]%/*}/compare.awk" "$1" "$2" "${tolerances[@]}"
}
