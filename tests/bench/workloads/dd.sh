# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# The cost of a call with a buffer and a named fd, with nothing to hide it.

count=$(scaled 1000000)
title="dd bs=1 count=$count"
command=(dd if=/dev/zero of=/dev/null bs=1 "count=$count" status=none)
call_pattern='count: 1) = 1$'
with_json=true
with_totals=true
with_floor=true
with_lossless=true
