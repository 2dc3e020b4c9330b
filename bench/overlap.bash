#!/bin/bash
# overlap.bash TRACE.json...
# Reads the traces that TEGU_PROFILE=TRACE.json writes, one for each rank. For each it prints how
# many exchanges had a kernel running beside them, and for how much of their time. The kernels that
# pack and unpack the messages do not count.
set -euo pipefail
(($#)) || { echo "usage: $0 TRACE.json..." >&2; exit 2; }

for trace; do
  sed -En '/"kernel":"[a-z_]*(copy_of_a_box|move_seam_cell)/d; s/.*"tid":([23]),"ts":([0-9.]+),"dur":([0-9.]+).*/\2 \3 \1/p' "$trace" | LC_ALL=C sort -g |
    LC_ALL=C awk -v trace="$trace" '
      $3 == 2 { starts[++kernels] = $1; ends[kernels] = $1 + $2 }
      $3 == 3 { from[++exchanges] = $1; to[exchanges] = $1 + $2; all += $2 }
      END {
        first = 1
        for (e = 1; e <= exchanges; e++) {
          while (first <= kernels && ends[first] <= from[e])
            first++
          beside = 0
          for (k = first; k <= kernels && starts[k] < to[e]; k++)
            beside += (ends[k] < to[e] ? ends[k] : to[e]) - (starts[k] > from[e] ? starts[k] : from[e])
          hidden += beside
          overlapped += beside > 0
        }
        printf "%s: %d of %d exchanges overlap kernels, for %.0f of their %.0f microseconds\n",
          trace, overlapped, exchanges, hidden, all
      }'
done
