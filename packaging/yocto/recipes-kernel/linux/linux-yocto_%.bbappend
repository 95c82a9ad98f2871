FILESEXTRAPATHS:prepend := "${THISDIR}/files:"
SRC_URI += "file://augtrace.cfg"

# BTF is made from the kernel's debug information by pahole.
KERNEL_DEBUG = "True"
DEPENDS += "pahole-native"
