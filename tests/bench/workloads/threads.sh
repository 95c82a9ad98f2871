# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# More busy threads than CPUs, which starve a tracer's reader.

count=$(scaled 10000)
title="64 threads, $count calls each"
command=("$programs/threads" 64 "$count")
with_lossless=true
