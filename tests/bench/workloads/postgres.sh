# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# A database, to which each tracer attaches before it forks its backends.

tools=(/usr/lib/postgresql/*/bin)
if [[ ! -x ${tools[-1]}/pgbench ]] || ((EUID)); then
	obstacle="install postgresql, and run this as root"
	return
fi
as_nobody=(setpriv --reuid nobody --regid nogroup --clear-groups env -C "$data")
client=("${tools[-1]}/pgbench" -h 127.0.0.1 -U nobody)

run_postgres() {
	exec "${as_nobody[@]}" "${tools[-1]}/postgres" -D cluster -h 127.0.0.1 -p "$port" -k ''
}

chmod a+x "$scratch"
chown nobody "$data"
"${as_nobody[@]}" "${tools[-1]}/initdb" --no-sync -A trust cluster >/dev/null
serve run_postgres grep -q 'ready to accept' "$data/server.log"
"${client[@]}" -p "$port" -iq postgres 2>/dev/null

count=$(scaled 5000)
title="PostgreSQL under $count queries from each of pgbench's 8 clients, attached with -p"
command=("${client[@]}" -p "$port" -nS -c 8 -t "$count" postgres)
only=("${SERVER_CONTENDERS[@]}")
