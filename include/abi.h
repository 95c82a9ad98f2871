/* The system call conventions that a trace can hold, whatever machine reads it. */
#ifndef AUGTRACE_ABI_H
#define AUGTRACE_ABI_H

#include <stdbool.h>

/* Records carry these numbers. All four ABIs are little-endian. */
enum abi { ABI_X86_64, ABI_I386, ABI_ARM64, ABI_ARM, ABI_COUNT };

#define ON_X86_64 (1u << ABI_X86_64)
#define ON_I386 (1u << ABI_I386)
#define ON_ARM64 (1u << ABI_ARM64)
#define ON_ARM (1u << ABI_ARM)
#define ON_32_BIT (ON_I386 | ON_ARM)
#define ON_64_BIT (ON_X86_64 | ON_ARM64)
#define ON_ALL (ON_32_BIT | ON_64_BIT)

/* ABI_NATIVE is the kernel's own; ABI_COMPAT is what its 32-bit programs use. */
#if defined(__x86_64__) || defined(__TARGET_ARCH_x86)
#define ABI_NATIVE ABI_X86_64
#define ABI_COMPAT ABI_I386
#elif defined(__aarch64__) || defined(__TARGET_ARCH_arm64)
#define ABI_NATIVE ABI_ARM64
#define ABI_COMPAT ABI_ARM
#elif defined(__arm__) || defined(__TARGET_ARCH_arm)
#define ABI_NATIVE ABI_ARM
#define ABI_COMPAT ABI_ARM
#else
#error "augtrace runs on x86-64, arm64 and 32-bit ARM"
#endif

/* Kernels for 32-bit ARM seldom have BTF, so there the hooks do without it. */
#define HOOKS_USE_BTF (ABI_NATIVE != ABI_ARM)

static inline unsigned int abi_word_size(enum abi abi)
{
	return (1u << abi) & ON_32_BIT ? 4 : 8;
}

static inline const char *abi_name(enum abi abi)
{
	static const char *const names[ABI_COUNT] = { "x86_64", "i386", "arm64", "arm" };

	return names[abi];
}

#endif
