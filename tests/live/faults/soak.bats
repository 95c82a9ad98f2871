# `make soak` in small: too short to show a leak of memory, but not one of slots or calls.
load ../helpers

@test "every call of many short processes and threads is accounted for, in each mode" {
	"$ROOT/tests/soak/run" 2 200 100 3>&-
}
