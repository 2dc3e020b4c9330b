# Thirty seeds of random host code, in both precisions. slow/host-seeds.sh runs 2000.
TEGU_HOST_CC="cc -O0" "$HERE/compare-host" -j "${JOBS:-1}" 11 40
