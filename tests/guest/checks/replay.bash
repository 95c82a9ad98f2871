# Recordings from either architecture read the same on this one.

fixtures() {
	local fixture

	for fixture in "$ROOT"/tests/fixtures/*.augtrace; do
		"$AUGTRACE" -i "$fixture" | cmp - "${fixture%.*}.txt"
		"$AUGTRACE" -i "$fixture" --json | cmp - "${fixture%.*}.json"
	done
}

check "the fixtures replay to the same bytes" fixtures
