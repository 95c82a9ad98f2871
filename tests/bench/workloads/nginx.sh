# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# A web server, to which each tracer attaches. The time is that of its untraced client.

if ! command -v nginx >/dev/null || ! command -v wrk >/dev/null; then
	obstacle="install nginx-light and wrk"
	return
fi

# It writes its pid only once it has its port.
run_nginx() {
	cat >"$data/nginx.conf" <<-END
		daemon off; master_process off; pid $data/pid; events {}
		http { access_log off; server { listen 127.0.0.1:$port; root $data; } }
	END
	exec nginx -e stderr -c "$data/nginx.conf"
}

printf '%01024d' 0 >"$data/index.html"
serve run_nginx test -s "$data/pid"

count=$(scaled 50000)
# wrk itself can stop only after a time.
echo "left = $count; function response() left = left - 1; if left == 0 then os.exit(0) end end" >"$data/count.lua"
title="nginx under $count requests from wrk's 50 connections, attached with -p"
command=(wrk -t 1 -c 50 -d 1h -s "$data/count.lua" "http://127.0.0.1:$port/")
only=("${SERVER_CONTENDERS[@]}")
