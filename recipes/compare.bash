# compare_logs LOG REF [TOL_FILE | RTOL ATOL]: see cli/compare.c.
compare_logs() {
  "$(realpath "${QCC:-${BASH_SOURCE[0]%/*}/../qcc}")" compare "$@"
}
