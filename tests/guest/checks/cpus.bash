# set_online CPU 0|1
set_online() {
	echo "$2" >"/sys/devices/system/cpu/cpu$1/online"
}

# say_on CPU WORD
say_on() {
	taskset $((1 << $1)) "$PUPPET" say "$2"
}

# comes_back CPU WORD: its first calls are lost, which makes augtrace open a new ring.
comes_back() {
	taskset $((1 << $1)) sh -c 'echo >/dev/null'
	eventually json_has trace ".type == \"lost\""
	sleep 1
	say_on "$@"
}

cpus_with_gap() {
	set_online 1 0
	same "$(cat /sys/devices/system/cpu/online)" 0,2
	attach -a -e write
	say_on 0 first
	say_on 2 last
	set_online 1 1
	comes_back 1 returned
	set_online 2 0
	set_online 2 1
	comes_back 2 again
	detach $!
	same "$(said trace)" "first last returned again"
}

chosen_cpus() {
	attach -C 0,2 -e write
	say_on 0 first
	say_on 1 other
	say_on 2 last
	detach $!
	same "$(said trace)" "first last"
}

check "online CPUs with a gap, which get rings when they come back" cpus_with_gap
set_online 1 1
check "-C" chosen_cpus
