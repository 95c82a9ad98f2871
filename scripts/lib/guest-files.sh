# shellcheck shell=bash
# The cached parts of a guest: its kernel and its userland. Needs debian.sh.

# Debian 13's libraries run programs built on 12 or 13, and its jq starts many
# times faster than 12's, which counts under emulation.
USERLAND_SUITE=trixie
USERLAND_PACKAGES=(
	busybox-static bash bats jq libcap2-bin
	libc6 libgcc-s1 libtinfo6 libjq1 libonig5 libcap2
	libncursesw6 libtinfo6 libbpf1 libelf1t64 libdw1t64 libtraceevent1 zlib1g liblzma5 libbz2-1.0 libzstd1
)

# Prints the package that holds the newest kernel of a series.
_kernel_package() {
	local suite=$1 arch=$2 series=$3 flavour=${2/armhf/armmp} names release

	names=$(debian_apt "$suite" "$arch" apt-cache pkgnames linux-) || exit
	release=$(sed -En "s/^linux-(image|binary-unsigned)-(${series//./\\.}\.[^-]+(-[0-9]+)?-$flavour)\$/\2/p" <<<"$names" |
		sort -V | tail -n 1)
	[[ $release ]] || die "Debian $suite has no Linux $series for $arch; change its suite in scripts/guest"
	# Newer linux-image packages are empty; of the linux-binary packages that
	# replace them, the unsigned one is published first.
	grep -Fx "linux-binary-unsigned-$release" <<<"$names" || echo "linux-image-$release"
}

# _read_number FILE OFFSET BYTES
_read_number() {
	echo $(($(od -An --endian=little -j "$2" -N "$3" -t "u$3" "$1")))
}

# An x86 kernel spends most of an emulated boot decompressing itself, and QEMU
# can start the ELF file inside directly. Offsets are the x86 boot protocol's.
_kernel_unwrap_x86() {
	local image=$1 start size tool=xz

	start=$((($(_read_number "$image" 0x1f1 1) + 1) * 512 + $(_read_number "$image" 0x248 4)))
	# The last four bytes hold the decompressed size.
	size=$(($(_read_number "$image" 0x24c 4) - 4))
	(($(_read_number "$image" "$start" 4) != 0xfd2fb528)) || tool=zstd
	require "$tool" "${tool/xz/xz-utils}"
	dd if="$image" iflag=skip_bytes,count_bytes skip="$start" count="$size" bs=1M status=none |
		"$tool" -d >"$image.elf" && mv "$image.elf" "$image"
}

_kernel_fill() {
	local dir=$1 suite=$2 arch=$3 series=$4 package

	package=$(_kernel_package "$suite" "$arch" "$series") || exit
	debian_extract "$dir/package" "$suite" "$arch" "$package" || exit
	find "$dir/package" -type f -name 'vmlinuz*' -exec mv {} "$dir/image" \;
	[[ -f $dir/image ]] || die "$package holds no kernel; adapt scripts/lib/guest-files.sh to its layout"
	rm -r "$dir/package" || exit
	[[ $arch != amd64 ]] || _kernel_unwrap_x86 "$dir/image"
}

# guest_kernel SUITE ARCH SERIES: prints a directory that holds the file "image".
guest_kernel() {
	cached "kernels/$1-$2-$3" _kernel_fill "$@"
}

_userland_fill() {
	local dir=$1 arch=$2

	debian_extract "$dir" "$USERLAND_SUITE" "$arch" "${USERLAND_PACKAGES[@]}" || exit
	cd "$dir" &&
		rm -rf usr/share usr/lib/*/gconv &&
		mkdir -p dev etc proc root run sys tmp usr/{sbin,lib64} &&
		ln -s usr/{bin,sbin,lib,lib64} . &&
		printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/:/bin/sh >etc/passwd &&
		printf '%s\n' root:x:0: nogroup:x:65534: >etc/group &&
		printf '%s localhost\n' 127.0.0.1 ::1 >etc/hosts
}

# guest_userland ARCH: prints a directory that holds a root file system.
guest_userland() {
	cached "userlands/$1-$(cache_key "$USERLAND_SUITE" "${USERLAND_PACKAGES[@]}")" _userland_fill "$1"
}
