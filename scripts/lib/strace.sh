# shellcheck shell=bash
# The strace that the tests compare with. The machine's own may be years older than its kernel, so
# this one is Debian testing's, unpacked into the cache with its libraries.

# shellcheck source=scripts/lib/debian.sh
source "${BASH_SOURCE[0]%/*}/debian.sh"

# The loader is told where the libraries are, since a variable would reach the traced command too.
_fill_strace() {
	local dir=$1 libraries

	debian_extract_with_dependencies "$dir" testing "$(dpkg --print-architecture)" strace || return
	libraries=$(debian_loader "$dir")
	libraries=${libraries#"$dir"/}
	cat >"$dir/strace" <<-END || return
		#!/bin/sh
		exec "\${0%/*}/$libraries" --library-path "\${0%/*}/${libraries%/*}" --argv0 strace \\
		    "\${0%/*}/usr/bin/strace" "\$@"
	END
	chmod +x "$dir/strace"
}

# Prints the path of strace 7.2 or later.
recent_strace() {
	local dir

	dir=$(cached programs/strace _fill_strace) && echo "$dir/strace"
}
