# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# A loaded server, to which each tracer attaches. The time is that of its untraced clients.

if ! command -v redis-server >/dev/null || ! command -v redis-benchmark >/dev/null; then
	obstacle="install redis-server and redis-tools"
	return
fi

redis_has_started() {
	grep -qi 'ready to accept' "$data/redis.log" || ! kill -0 "$server" 2>/dev/null
}

# It exits if its port is taken, so that the clients never talk to somebody else's server.
for ((attempt = 0; attempt < 5; attempt++)); do
	port=$((20000 + RANDOM % 10000))
	: >"$data/redis.log"
	redis-server --bind 127.0.0.1 --port "$port" --dir "$data" --save '' &>"$data/redis.log" &
	server=$!
	await redis_has_started && kill -0 "$server" 2>/dev/null && break
	stop_server
done
[[ $server ]] || fail "redis-server did not start: $(tail -n 1 "$data/redis.log")"

count=$(scaled 100000)
title="redis-server under $count SETs and as many GETs from 50 clients, attached with -p"
command=(redis-benchmark -h 127.0.0.1 -p "$port" -n "$count" -t 'set,get' -q)
only=(untraced augtrace filtered beside-empty beside-raw strace)
