# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# The worst case for the causes of --why: every call fails, each for another file.

count=$(scaled 100000)
title="$count look-ups of files that do not exist"
# shellcheck disable=SC2016 # for the inner shell
command=(sh -c 'i=0; while [ $i -lt $1 ]; do [ -e "$0/$i" ]; i=$((i + 1)); done' "$data" "$count")
only=(untraced augtrace why)
