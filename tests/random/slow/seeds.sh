# timeout: 7200
"$HERE/../compare" -j "$(nproc)" 4 303
LAYERS=1 "$HERE/../compare" -j "$(nproc)" 1 60
