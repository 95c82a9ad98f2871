# shellcheck shell=bash
# The Debian and Ubuntu packages that the project needs, and their installation.
# PACKAGE:PROGRAM is satisfied by PROGRAM on the PATH, wherever it came from.

BUILD_PACKAGES=(make:make gcc:cc libc6-dev clang:clang llvm:llvm-strip pkg-config:pkg-config
	libbpf-dev libelf-dev zlib1g-dev libtraceevent-dev libdw-dev libiberty-dev libncurses-dev)
TEST_PACKAGES=(libcmocka-dev bats:bats jq:jq strace:strace gdb:gdb iputils-ping:ping git:git bpftool
	util-linux:unshare libcap2-bin:capsh zsh:zsh dpkg-dev:dpkg-shlibdeps lld:ld.lld groff-base:groff
	debian-archive-keyring qemu-system-x86:qemu-system-x86_64 qemu-system-arm:qemu-system-aarch64
	cpio:cpio xz-utils:xz zstd:zstd protobuf-compiler:protoc libclang-rt-dev
	devscripts:dpkg-depcheck lnav:lnav percona-toolkit:pt-ioprofile iproute2:tc nftables:nft
	crun:crun runc:runc libdevel-nytprof-perl curl:curl python3 sqlite3:sqlite3 g++:c++ tmux:tmux fio:fio e2fsprogs:mkfs.ext4)
[[ $(uname -m) != x86_64 ]] || TEST_PACKAGES+=(gcc-multilib)
LINT_PACKAGES=(clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck)

packages_fail() {
	echo "${0##*/}: $*" >&2
	exit 1
}

# Ubuntu's bpftool is a wrapper that refuses any kernel but Ubuntu's own; the real one minds none.
find_bpftool() {
	local program

	for program in bpftool /usr/lib/linux-tools/*/bpftool; do
		"$program" version &>/dev/null || continue
		[[ $program != /* ]] || PATH=${program%/*}:$PATH
		return 0
	done
	return 1
}

is_installed() {
	case $1 in
	bpftool) find_bpftool ;;
	*:*) command -v "${1#*:}" >/dev/null ;;
	*) [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | sort -u) =~ (^|$'\n')installed ]] ;;
	esac
}

# Prints the first of these packages that apt offers, or else the last.
first_available() {
	local package

	for package; do
		[[ ! $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]] || break
	done
	echo "$package"
}

install_missing() {
	local entry missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)

	for entry; do
		is_installed "$entry" || missing+=("${entry%:*}")
	done
	((${#missing[@]})) || return 0

	if ((EUID != 0)); then
		command -v sudo >/dev/null ||
			packages_fail "sudo is missing; as root, run: apt-get install ${missing[*]}"
		apt=(sudo "${apt[@]}")
	fi
	echo "${0##*/}: installing the missing packages: ${missing[*]}" >&2
	# One unreachable source fails the update, though the others may hold all that we need.
	"${apt[@]}" update >&2 </dev/null || true
	for entry in "${!missing[@]}"; do
		[[ ${missing[entry]} == bpftool ]] || continue
		missing[entry]=$(first_available bpftool "linux-tools-$(uname -r)" linux-tools-generic)
		[[ ${missing[entry]} == bpftool ]] || echo "${0##*/}: bpftool is in ${missing[entry]}" >&2
	done
	"${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null ||
		packages_fail "cannot install ${missing[*]}; correct what apt reports above and try again"
	[[ " $* " != *" bpftool "* ]] || find_bpftool ||
		packages_fail "the installed bpftool does not run; put a working one on the PATH"
}

# install_packages build|test|lint...: may extend PATH, for the sake of bpftool and capsh.
install_packages() {
	local group wanted=()

	for group; do
		case $group in
		build) wanted+=("${BUILD_PACKAGES[@]}") ;;
		test)
			wanted+=("${TEST_PACKAGES[@]}")
			PATH+=:/usr/sbin:/sbin
			;;
		lint) wanted+=("${LINT_PACKAGES[@]}") ;;
		*) packages_fail "unknown package group '$group'; use build, test or lint" ;;
		esac
	done
	if command -v apt-get >/dev/null; then
		install_missing "${wanted[@]}"
	else
		echo "${0##*/}: there is no apt here; if the build fails, install the equivalents of:" \
			"${wanted[*]%:*}" >&2
	fi
}
