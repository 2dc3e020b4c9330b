# timeout: 7200
"$HERE/../compare-host" -j "$(nproc)" 1 2000
