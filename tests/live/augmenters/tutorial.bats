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

@test "the manual's example gives its line" {
	example() {
		awk -v wanted="$1" '/^\.E[XE]$/ { inside = /X/ && ++seen == wanted; next } inside' \
			"$ROOT/man/augtrace-augmenter.7" | sed 's/\\-/-/'
	}
	example 1 >srv.c
	cc -w -o app -x c - <<<'int mkdirat(int, const char *, int);
		int main(void) { mkdirat(-100, "/no/such", 0); mkdirat(-100, "/srv/no/such", 0700); }'
	"$AUGTRACE" -o trace -e srv.c ./app
	same "$(bare trace | grep mkdirat)" "$(example 2) (No such file or directory)"
}
