#!/usr/bin/env bats
# What scripts/run asks of sudo. A copy of it runs as nobody, and its sudo only prints.

load ../helpers
load ../unprivileged

# run_script ARGUMENT...: prints the words that follow augtrace on sudo's command line.
run_script() {
	if [[ ! -d scripts ]]; then
		mkdir build packaging tools
		cp -r "$ROOT/scripts" .
		cp -r "$ROOT/packaging/completions" packaging/
		mv augtrace build/
		echo 'all:' >Makefile
		echo 'install_packages() { :; }' >scripts/lib/packages.sh
		printf '#!/bin/sh\necho "$*" | sed "s,.*/augtrace ,sudo: ,"\n' >tools/sudo
		chmod -R a+rX ./* && chmod +x tools/sudo
	fi
	as_nobody '' env PATH="$PWD/tools:/usr/bin:/bin" scripts/run "$@" 2>/dev/null
}

@test "a command runs as the caller" {
	caller=$(id -u nobody)
	same "$(run_script -e openat grep -i -h --run-as)" "sudo: --run-as $caller -e openat grep -i -h --run-as"
	same "$(run_script -- ./list)" "sudo: --run-as $caller -- ./list"
}

@test "--run-as is left out without a command, or if the caller gives it" {
	same "$(run_script -o true -p 1)" "sudo: -o true -p 1"
	same "$(run_script --run-as=root true)" "sudo: --run-as=root true"
}

@test "what needs no privileges gets no sudo" {
	same "$(run_script --version)" "$("$AUGTRACE" --version)"
	same "$(run_script list openat)" "$("$AUGTRACE" list openat)"
}
