# What the tests of augmenters share.

# write_augmenter NAME TEXT: TEXT starts on line 2 of NAME.c.
write_augmenter() {
	printf '#include <augtrace/augmenter.h>\n%s\n' "$2" >"$1.c"
}

# build_object NAME [FLAG...]
build_object() {
	"${CLANG:-clang}" -target bpf -O2 -g -I"${INCLUDE:-$ROOT/include}" -c "$1.c" "${@:2}"
}

# refused_at_length LIST TEXT: augtrace says TEXT in the file `said`, and starts nothing.
refused_at_length() {
	local status=0

	"$AUGTRACE" -e "$1" -- /bin/touch started 2>said || status=$?
	cat said
	[[ $status == 125 && ! -e started ]] && grep -qF -- "$2" said
}

# The same, in one line.
refused() {
	refused_at_length "$@" && [[ $(wc -l <said) == 1 ]]
}

wait_until() {
	for _ in {1..1200}; do
		"$@" && return
		sleep 0.05
	done
	return 1
}
