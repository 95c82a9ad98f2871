load helpers

@test "constants have the values of this machine's headers" {
	"$ROOT/scripts/generate-constants" --check
}
