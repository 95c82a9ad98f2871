load helpers
bats_require_minimum_version 1.5.0

# Each numbered call is printed once, or counted as lost at its own place.
accounts_for() {
	awk -v total="$1" '
		/\+\+\+ lost up to/ { unsure += $5; next }
		/\+\+\+ lost [0-9]+ calls/ { passed += $3; lost += $3 }
		sub(/.*lseek\(fd: -1, offset: /, "") {
			number = $0 + 0
			passed++
			broken += number <= last || number < passed
			if (number - passed > ahead)
				ahead = number - passed
			last = number
		}
		END {
			printf "%d accounted for, %d lost, %d misplaced, %d ahead\n", passed, lost, broken, ahead
			exit broken || ahead > unsure || passed > total || passed + unsure < total
		}' trace
}

@test "a stopped tracer on its smallest ring reports exactly what it lost" {
	start "$AUGTRACE" -o trace -m 1 -e lseek -- "$PUPPET" pin count 50000 id first wait \
		count 100000 id second wait count 50000
	tracer=$!
	stall_tracer $tracer
	release
	ends_with 0 $tracer
	has trace '+++ lost '
	accounts_for 200000
}

@test "a larger ring holds the same calls while the tracer is stopped" {
	start "$AUGTRACE" -o trace -m 32M -e lseek -- "$PUPPET" pin id first wait count 100000 id second
	tracer=$!
	stall_tracer $tracer
	ends_with 0 $tracer
	accounts_for 100000
	run ! grep '+++ lost [0-9]' trace
}

@test "output that is stuck for a while loses nothing" {
	mkfifo pipe
	start sh -c 'exec 4<pipe && read -r _ && cat <&4 >trace'
	reader=$!
	start "$AUGTRACE" -o pipe -e lseek -- "$PUPPET" pin count 50000 id counted
	id_in counted
	release
	ends_with 0 $!
	ends_with 0 $reader
	accounts_for 50000
	run ! grep '+++ lost [0-9]' trace
}

@test "a call that is larger than the ring is reported as lost, not shown in part" {
	"$AUGTRACE" -o trace -m 1 -e write --string-limit 1000000 -- \
		"$PUPPET" say before say "$(seq -s , 20000)" say after
	same "$(said trace)" "before after"
	has trace '+++ lost 1 call'
}
