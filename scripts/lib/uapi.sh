# shellcheck shell=bash
# Evaluates names from the kernel's uapi headers for each ABI. clang only compiles: nothing runs.

# In the order of enum abi.
ABIS=(x86_64 i386 arm64 arm)

declare -A UAPI_TRIPLET=(
	[x86_64]=x86_64-linux-gnu
	[i386]=i386-linux-gnu
	[arm64]=aarch64-linux-gnu
	[arm]=arm-linux-gnueabihf
)

fail() {
	echo "${0##*/}: $*" >&2
	exit 1
}

# Sets $scratch, a directory that lasts as long as the script.
uapi_start() {
	command -v clang >/dev/null || fail "clang is missing; install the package clang"
	export LC_ALL=C
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
}

# uapi_download SUITE PACKAGE...: prints the directory of these packages, which suit any machine.
uapi_download() {
	# shellcheck source=scripts/lib/debian.sh
	source "${BASH_SOURCE[0]%/*}/debian.sh"
	debian_unpack "$1" amd64 "${@:2}"
}

# uapi_locate [DIR]: prints the include directory that holds linux/ and each TRIPLET/asm/.
uapi_locate() {
	local dir=${1-} abi

	if [[ -z $dir ]]; then
		dir=$(uapi_download trixie-backports linux-libc-dev) || exit
	fi
	[[ ! -d $dir/usr/include ]] || dir+=/usr/include
	for abi in "${ABIS[@]}"; do
		[[ -f $dir/${UAPI_TRIPLET[$abi]}/asm/unistd.h ]] ||
			fail "$dir has no ${UAPI_TRIPLET[$abi]}/asm/unistd.h;" \
				"give --headers an unpacked linux-libc-dev of Debian 13 or later"
	done
	realpath "$dir"
}

# uapi_version DIR: prints the headers' MAJOR.MINOR.
uapi_version() {
	awk '$2 == "LINUX_VERSION_MAJOR" { major = $3 }
	     $2 == "LINUX_VERSION_PATCHLEVEL" { print major "." $3 }' "$1/linux/version.h"
}

# uapi_clang ABI PATH ARG...: clang for ABI, seeing only the directories of the colon-separated PATH.
uapi_clang() {
	local target=${UAPI_TRIPLET[$1]/#arm-/armv7-}

	C_INCLUDE_PATH=$2 CPATH='' clang --target="$target" -nostdlibinc -w -xc "${@:3}"
}

# The real libc would clash with uapi structs and replace uapi values, so uapi headers get this one.
uapi_write_minimal_libc() {
	local header

	mkdir -p "$scratch"/libc/{sys,netinet}
	for header in string time unistd sys/{ioctl,socket,time,types} netinet/{in,if_ether}; do
		: >"$scratch/libc/$header.h"
	done
	cat >"$scratch/libc/types.h" <<-'END'
		#undef __STDC_HOSTED__
		#define __STDC_HOSTED__ 0
		#include <limits.h>
		#include <stddef.h>
		#include <stdint.h>
		#include <linux/ioctl.h>
		#include <linux/socket.h>
		#include <linux/time.h>
		#include <linux/types.h>
		typedef __kernel_gid32_t gid_t;
		typedef __kernel_loff_t loff_t;
		typedef __kernel_long_t time_t;
		typedef __kernel_off_t off_t;
		typedef __kernel_pid_t pid_t;
		typedef __kernel_sa_family_t sa_family_t;
		typedef __kernel_ssize_t ssize_t;
		typedef __kernel_uid32_t uid_t;
		struct sockaddr { sa_family_t sa_family; char sa_data[14]; };
		#define sockaddr_storage __kernel_sockaddr_storage
	END
}

# uapi_evaluate ABI PATH PROLOGUE <NAMES
# Prints "NAME VALUE" for each name that the C file PROLOGUE makes a macro or an enumerator.
uapi_evaluate() {
	local abi=$1 path=$2 prologue=$3 work name bits negative
	local compile=(uapi_clang "$abi" "$path" -include "$prologue" -S -emit-llvm
		-ferror-limit=0 -fno-spell-checking -fno-caret-diagnostics)

	work=$(mktemp -d -p "$scratch")
	{
		echo '#define IS_POINTER(x) (__builtin_classify_type(x) == 5)'
		echo '#define NUMBER(x) __builtin_choose_expr(IS_POINTER(x), (unsigned long)(x), (x))'
		sed 's/.*/#line 1 "&"\nlong long bits_& = NUMBER(&), negative_& = NUMBER(&) < 0;/'
	} >"$work/all.c"

	# The preprocessor cannot see enumerators, so the compiler's errors tell what is missing.
	if ! "${compile[@]}" -o "$work/values" "$work/all.c" 2>"$work/errors"; then
		# KVM defines the commands of all architectures, but only the structs of this one.
		sed -n -e "s/^\(\w*\):1:[0-9]*: error: use of undeclared identifier '\1'$/ bits_\1 /p" \
			-e "s/^\(KVM_\w*\):1:.* incomplete type 'struct kvm_.*/ bits_\1 /p" \
			"$work/errors" >"$work/missing"
		grep -vFf "$work/missing" "$work/all.c" >"$work/known.c"
		"${compile[@]}" -o "$work/values" "$work/known.c" 2>"$work/errors" ||
			fail "$abi: $(grep -m 1 error: "$work/errors" | sed 's/:1:[0-9]*: error//');" \
				"list the header that completes it, or drop one of two that clash"
	fi

	awk '/^@(bits|negative)_/ { sub(/, align.*/, "") }
	     /^@bits_/ { printf "%s %s ", substr($1, 7), $NF }
	     /^@negative_/ { print $NF }' "$work/values" |
		while read -r name bits negative; do
			[[ $bits =~ ^-?[0-9]+$ ]] || fail "$abi: $name is not a number; do not use it"
			# A header's (1 << 31) is a flag that overflowed an int, not a negative number.
			if ((negative && bits == -(1 << 31))); then
				echo "$name 0x80000000"
			elif ((negative)); then
				echo "$name ($bits)"
			else
				printf '%s %#x\n' "$name" "$bits"
			fi
		done
}

# uapi_install FILE DESTINATION: an unchanged file keeps its time, so make rebuilds nothing.
uapi_install() {
	mkdir -p "$(dirname "$2")"
	cmp -s "$1" "$2" || cp "$1" "$2"
}
