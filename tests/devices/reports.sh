# The table, the trace and the counters.
source "$HERE/common.bash"
needs python3
build_plain "$HERE/reports.plain.c" program

TEGU_PROFILE=1 ./program 2>log
grep -aqE '% +2500 +[0-9.]+ +[0-9]+% +say "hi"\\.c:7 \(step\)' log || fail "$(cat log)"
expect_text log "fused with poisson.h:12,40 caf"
expect_text log "cut: it ends with a reduction"
expect_text log "poisson.h:12 (host)"
expect_text log "on the host: it calls printf"
! grep -av '^tegu:' log || fail "a comparison with a reference would see these lines"

TEGU_PROFILE=trace.json TEGU_STATS=stats.json ./program 2>log
expect_no_text log "profile:"
python3 - <<'END'
import json
stats = json.load(open("stats.json"))
assert stats["launches"] == 2500 and stats["compiled"] + stats["cache_hits"] == 1
assert {"device", "loops", "host_fallbacks", "bytes_to_device", "bytes_to_host", "peak_bytes"} <= set(stats)
events = [e for e in json.load(open("trace.json", encoding="utf-8"))["traceEvents"] if e["ph"] == "X"]
kernels = [e for e in events if e["name"] == 'a/say "hi"\\.c:7']
assert len(kernels) == 2500 and len(events) == 2502
assert kernels[0]["args"]["loops"].endswith("caf\u00e9\t\u00e9.c:3")
assert all(a["ts"] <= b["ts"] for a, b in zip(kernels, kernels[1:]))
END
