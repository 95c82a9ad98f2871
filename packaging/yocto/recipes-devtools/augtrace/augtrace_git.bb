SUMMARY = "System call tracer built on BPF"
DESCRIPTION = "Shows the system calls of a command or of running processes, with their strings, \
structures and socket addresses decoded, without stopping the traced threads."
SECTION = "devel"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=11bc69b7ec475849c3eb4b2820811fbc"

AUGTRACE_GIT_URI ?= "git://${AUGTRACE_REPOSITORY};protocol=file;branch=main"
SRC_URI = "${AUGTRACE_GIT_URI}"
SRCREV ?= "${AUTOREV}"
PV = "0.1.0+git"
S = "${WORKDIR}/git"
B = "${WORKDIR}/build"

DEPENDS = "clang-native libbpf elfutils libtraceevent zlib binutils ncurses"
COMPATIBLE_HOST = "(x86_64|aarch64|arm).*-linux(-gnueabi)?$"

inherit pkgconfig bash-completion

# CC, CFLAGS and LDFLAGS arrive in the environment. The BPF programs include only libbpf's headers.
EXTRA_OEMAKE = "-C ${S} BUILD=${B} PREFIX=${prefix} V=1 \
    CLANG='clang -isystem ${STAGING_INCDIR}'"

do_configure[noexec] = "1"

do_compile() {
	oe_runmake all
}

do_install() {
	oe_runmake install DESTDIR=${D}
}

PACKAGES =+ "${PN}-zsh-completion"
FILES:${PN}-zsh-completion = "${datadir}/zsh"
