load ../helpers
load augmenters

TUTORIAL=$ROOT/docs/augmenters.md

# Prints the Nth block of C.
block() {
	awk -v wanted="$1" '/^```/ { inside = /c$/ && ++seen == wanted; next } inside' "$TUTORIAL"
}

@test "the tutorial's files give its lines" {
	cp "$ROOT/bpf/examples/widget.h" .
	block 2 >app.c
	cc -o app app.c
	block 3 >first.c
	"$AUGTRACE" -o trace -e first.c ./app
	grep -E "$(sed -En '/^    arg: /{ s/^ *//; s/[{}]/./g; s/0x[0-9a-f]+/0x[0-9a-f]+/gp }' "$TUTORIAL" |
		grep . || echo absent)" trace
	block 4 >second.c
	"$AUGTRACE" -o trace -e second.c ./app
	grep -F "$(grep -oP '^    \Kcmd: .*' "$TUTORIAL" || echo absent)" trace
}
