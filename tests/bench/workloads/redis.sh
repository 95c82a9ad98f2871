# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# A loaded server, to which each tracer attaches. The time is that of its untraced clients.

if ! command -v redis-server >/dev/null || ! command -v redis-benchmark >/dev/null; then
	obstacle="install redis-server and redis-tools"
	return
fi

run_redis() {
	exec redis-server --bind 127.0.0.1 --port "$port" --dir "$data" --save ''
}

serve run_redis grep -qi 'ready to accept' "$data/server.log"

count=$(scaled 50000)
title="redis-server under $count SETs and as many GETs from 50 clients, attached with -p"
command=(redis-benchmark -h 127.0.0.1 -p "$port" -n "$count" -t 'set,get' -q)
only=("${SERVER_CONTENDERS[@]}" filtered summary top beside-raw)
