# timeout: 7200
"$HERE/../compare" -j "$(nproc)" 4 303
