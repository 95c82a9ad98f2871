# strace's text and ours for netlink, in a network namespace of the test's own.
load ../helpers
bats_require_minimum_version 1.5.0

HERE=$ROOT/tests/live/differential

# compare 'OPTIONS' COMMAND...: only stated differences. strace can loop on a bad netlink length.
compare() {
	PATH+=:/usr/sbin:/sbin run -0 timeout 120 "$PROGRAMS/own_network" "$HERE/compare-text" "$@" 3>&-
	echo "# ${2##*/} $1: $output" >&3
}

@test "ip, bridge, tc, ss and nft have strace's text" {
	compare '-e trace=%network -e signal=none' "$HERE/network-tools"
	for type in RTM_NEWLINK RTM_NEWROUTE RTM_NEWQDISC SOCK_DIAG_BY_FAMILY NFT_MSG_GETGEN; do
		grep -q "$type" theirs/*
	done
}

@test "so do their whole messages, with constants in both forms" {
	compare '-v -X verbose -s 200 -e trace=%network -e signal=none' "$HERE/network-tools"
}

@test "every message and attribute of NETLINK_ROUTE has strace's text" {
	for options in '-v' '-X verbose' '-X raw -xx' '-s 3 -x' '-s 5'; do
		compare "$options -e trace=sendto -e signal=none" "$PROGRAMS/route_sweep"
	done
	[[ ! -e $PROGRAMS/route_sweep-32 ]] ||
		compare '-e trace=sendto -e signal=none' "$PROGRAMS/route_sweep-32"
}
