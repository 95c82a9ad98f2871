# shellcheck shell=bash
# Downloads and unpacks Debian packages of any suite and architecture. apt runs
# on a private state directory, so nothing is installed and root is not needed.
#
#   AUGTRACE_DEBIAN_MIRROR    URL of a Debian mirror (default: the one apt uses)
#   AUGTRACE_DEBIAN_KEYRING   keyring that signs it (default: the system's)
#
# Callers use these functions inside $(...) and conditions, where `set -e` is
# off, so every step checks its own status.

CACHE_DIR=$(realpath -m "${XDG_CACHE_HOME:-$HOME/.cache}/augtrace")

die() {
	echo "${0##*/}: $*" >&2
	exit 1
}

# require PROGRAM PACKAGE
require() {
	command -v "$1" >/dev/null || die "$1 is missing; install the package $2"
}

# cached NAME COMMAND...: prints the cache directory NAME. If it is missing,
# COMMAND first fills an empty directory, given as its first argument. The
# rename makes an entry whole or absent, whenever the run is interrupted.
cached() (
	local dir=$CACHE_DIR/$1 fill=$2
	shift 2

	if [[ ! -d $dir ]]; then
		mkdir -p "${dir%/*}" || die "cannot write to $CACHE_DIR; set XDG_CACHE_HOME"
		exec 9>"$dir.lock" && flock 9 || exit
	fi
	if [[ ! -d $dir ]]; then
		rm -rf "$dir.part" && mkdir "$dir.part" || exit
		if ! ("$fill" "$dir.part" "$@") >&2; then
			rm -rf "$dir.part"
			exit 1
		fi
		mv "$dir.part" "$dir" || exit
	fi
	echo "$dir"
)

# cache_key WORD...: a short name that changes when the words do.
cache_key() {
	printf '%s\n' "$@" | sha256sum | cut -c 1-12
}

# apt reports its own sources, which covers both of their formats.
# shellcheck disable=SC2016 # $(FIELD) is apt's syntax
_debian_mirror() {
	local url=${AUGTRACE_DEBIAN_MIRROR:-}

	[[ $url ]] || url=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
	# Before the first `apt-get update` there are no labels to go by.
	[[ $url ]] || url=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
		'Component: main' | sed -n '\,/debian/$,{p;q}')
	[[ $url ]] || die "apt has no Debian source here; set AUGTRACE_DEBIAN_MIRROR to a Debian mirror's URL"
	echo "$url"
}

# Keys of old suites move to the second file. Debian signs each suite with its
# predecessor's key as well, so a host can verify the suite after its own.
_debian_keyrings() {
	local keys=${AUGTRACE_DEBIAN_KEYRING:-/usr/share/keyrings/debian-archive-keyring.gpg}
	local removed=${keys%/*}/debian-archive-removed-keys.gpg

	[[ -r $keys ]] || die "cannot read $keys; install debian-archive-keyring or set AUGTRACE_DEBIAN_KEYRING"
	keys=$(realpath "$keys")
	[[ ! -r $removed ]] || keys+=,$(realpath "$removed")
	echo "$keys"
}

# The host's proxy settings stay in force; its sources, pins and hooks do not.
_debian_configure() {
	local state=$1 suite=$2 arch=$3 mirror keys

	mirror=$(_debian_mirror) && keys=$(_debian_keyrings) || return
	mkdir -p "$state"/{lists/partial,cache,empty} && : >"$state/status" || return
	echo "deb [signed-by=$keys] $mirror $suite main" >"$state/sources.list" || return
	cat >"$state/apt.conf" <<-CONF
		#clear APT::Architectures;
		#clear APT::Default-Release;
		#clear APT::Update;
		#clear Acquire::IndexTargets::deb::CNF;
		#clear Acquire::IndexTargets::deb::DEP-11;
		APT::Architecture "$arch";
		APT::Architectures { "$arch"; };
		APT::Sandbox::User "$(id -un)";
		Acquire::Languages "none";
		Acquire::Retries "3";
		Dir::Cache "$state/cache";
		Dir::Cache::pkgcache "pkgcache.bin";
		Dir::Etc::preferences "$state/status";
		Dir::Etc::preferencesparts "$state/empty";
		Dir::Etc::sourcelist "$state/sources.list";
		Dir::Etc::sourceparts "$state/empty";
		Dir::State "$state";
		Dir::State::lists "$state/lists";
		Dir::State::status "$state/status";
	CONF
}

_debian_update() {
	local state=$1 suite=$2 arch=$3 log

	_debian_configure "$state" "$suite" "$arch" || exit
	if ! log=$(LC_ALL=C apt-get -c "$state/apt.conf" -qq --error-on=any update 2>&1); then
		[[ $log != *NO_PUBKEY* && $log != *"Missing key"* ]] ||
			die "no key here verifies Debian $suite; upgrade debian-archive-keyring or set AUGTRACE_DEBIAN_KEYRING"
		die "cannot list Debian $suite ($(sed -n '/^E: /{s///p;q}' <<<"$log")); check the network or set AUGTRACE_DEBIAN_MIRROR"
	fi
	touch "$state/updated"
}

# debian_apt SUITE ARCH apt-get|apt-cache ARGUMENT...
# Mirrors drop superseded files, so lists older than an hour are fetched again.
debian_apt() (
	local suite=$1 arch=$2 program=$3 state=$CACHE_DIR/apt/$1-$2
	shift 3

	require apt-get apt
	mkdir -p "$state" && exec 8>"$state.lock" && flock 8 || exit
	if [[ ! $(find "$state" -maxdepth 1 -name updated -mmin -60) ]]; then
		_debian_update "$state" "$suite" "$arch" || exit
	fi
	LC_ALL=C "$program" -c "$state/apt.conf" "$@"
)

# debian_extract DIRECTORY SUITE ARCH PACKAGE...: unpacks without caching.
debian_extract() (
	local dir=$1 suite=$2 arch=$3 deb log
	shift 3

	debian_apt "$suite" "$arch" apt-cache gencaches >/dev/null || exit
	echo "${0##*/}: fetching from Debian $suite/$arch: $*" >&2
	mkdir -p "$dir/.debs" && cd "$dir/.debs" || exit
	log=$(debian_apt "$suite" "$arch" apt-get -qq download "$@" 2>&1) ||
		die "cannot download from Debian $suite/$arch (${log##*E: }); check the names and the network"
	for deb in *.deb; do
		dpkg -x "$deb" .. || exit
	done
	cd .. && rm -r .debs
)

# debian_extract_with_dependencies DIRECTORY SUITE ARCH PACKAGE...
debian_extract_with_dependencies() {
	local plan packages

	plan=$(debian_apt "$2" "$3" apt-get --simulate --no-install-recommends install "${@:4}") || return
	mapfile -t packages < <(awk '$1 == "Inst" { print $2 }' <<<"$plan")
	debian_extract "${@:1:3}" "${packages[@]}"
}

# debian_loader DIRECTORY: prints the dynamic loader there, which lies beside the libraries.
debian_loader() {
	find "$1/usr/lib" -mindepth 2 -maxdepth 2 -name 'ld-linux*' -print -quit
}

# debian_unpack SUITE ARCH PACKAGE...: prints a cached directory that holds the
# files of these packages, without their dependencies. ARCH is Debian's name
# (amd64, arm64, armhf). The directory is shared: do not write to it.
debian_unpack() {
	(($# >= 3)) || die "usage: debian_unpack SUITE ARCH PACKAGE..."
	cached "packages/$1-$2-$(cache_key "${@:3}")" debian_extract "$@"
}

# debian_arch ARCH: Debian's name for one of our architectures.
debian_arch() {
	case $1 in
	x86_64) echo amd64 ;;
	arm64 | armhf) echo "$1" ;;
	*) die "unknown architecture '$1'; use x86_64, arm64 or armhf" ;;
	esac
}
