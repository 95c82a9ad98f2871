/* The ioctls of KVM, of its virtual machines and of their CPUs. */
#include "ioctl/codes.h"
#include "ioctl/drivers.h"

/* Constants from: linux/kvm.h */
#include "constants/kvm.h"

/* The most that the kernel takes. */
#define CPUID_ENTRIES_MAX 256

/* For a command whose struct is another on ARM. */
#define TWO_OF(a, b, ...) a, b, ABSENT, ABSENT
#define ON_X86(...) TWO_OF(__VA_ARGS__, __VA_ARGS__, 0)
#define X86_COMMAND(name, type) NAME_ENTRY(#name, 0, 0, type, ON_X86(K_##name))
/* A register's bits, which strace gives in decimal. */
#define BITS IN_STRACE(HEX(8), U64)
#define FD_IF(bits) IF_ANY("flags", bits, FD, HIDDEN(INT))

static const struct names memory_flags = NAMES(
	NAME(KVM_MEM_, LOG_DIRTY_PAGES), NAME(KVM_MEM_, READONLY), NAME(KVM_MEM_, GUEST_MEMFD));
static const struct names cpuid_flags =
	NAMES(NAME(KVM_CPUID_FLAG_, SIGNIFCANT_INDEX), NAME(KVM_CPUID_FLAG_, STATEFUL_FUNC),
	      NAME(KVM_CPUID_FLAG_, STATE_READ_NEXT));
static const struct names cpu_states =
	NAMES(NAME(KVM_MP_STATE_, RUNNABLE), NAME(KVM_MP_STATE_, UNINITIALIZED),
	      NAME(KVM_MP_STATE_, INIT_RECEIVED), NAME(KVM_MP_STATE_, HALTED),
	      NAME(KVM_MP_STATE_, SIPI_RECEIVED), NAME(KVM_MP_STATE_, STOPPED),
	      NAME(KVM_MP_STATE_, AP_RESET_HOLD), NAME(KVM_MP_STATE_, SUSPENDED));
static const struct names interrupt_fd_flags =
	NAMES(NAME(KVM_IRQFD_FLAG_, DEASSIGN), NAME(KVM_IRQFD_FLAG_, RESAMPLE));
static const struct names io_fd_flags =
	NAMES(NAME(KVM_IOEVENTFD_FLAG_, DATAMATCH), NAME(KVM_IOEVENTFD_FLAG_, PIO),
	      NAME(KVM_IOEVENTFD_FLAG_, DEASSIGN));
static const struct names clock_flags =
	NAMES(NAME(KVM_CLOCK_, TSC_STABLE), NAME(KVM_CLOCK_, REALTIME), NAME(KVM_CLOCK_, HOST_TSC));
static const struct names device_kinds =
	NAMES(NAME(KVM_DEV_TYPE_, VFIO), NAME(KVM_DEV_TYPE_, ARM_VGIC_V2),
	      NAME(KVM_DEV_TYPE_, ARM_VGIC_V3), NAME(KVM_DEV_TYPE_, ARM_VGIC_ITS),
	      NAME(KVM_DEV_TYPE_, ARM_PV_TIME), NAME(KVM_DEV_TYPE_, ARM_VGIC_V5));
static const struct names device_flags = NAMES(NAME(KVM_CREATE_DEVICE_, TEST));

static const struct type memory_region = KERNEL_STRUCT(
	"kvm_userspace_memory_region", { "slot", UINT }, { "flags", FLAGS(memory_flags) },
	{ "guest_phys_addr", HEX(8) }, { "memory_size", U64 }, { "userspace_addr", HEX(8) });
static const struct type memory_region2 =
	KERNEL_STRUCT("kvm_userspace_memory_region2", { NULL, &memory_region },
		      { "guest_memfd_offset", HEX(8) }, { "guest_memfd", INT }, PADDING(116));
static const struct type dirty_log = KERNEL_STRUCT("kvm_dirty_log", { "slot", UINT }, PADDING(4),
						   { "dirty_bitmap", ADDRESS_OF_WIDTH(8) });
static const struct type interrupt_line =
	KERNEL_STRUCT("kvm_irq_level", { "irq", UINT }, { "level", UINT });
static const struct type interrupt_message =
	KERNEL_STRUCT("kvm_msi", { "address_lo", HEX(4) }, { "address_hi", HEX(4) },
		      { "data", HEX(4) }, { "flags", HEX(4) }, { "devid", UINT }, PADDING(12));
static const struct type interrupt_fd = KERNEL_STRUCT(
	"kvm_irqfd", { "fd", FD }, { "gsi", UINT }, { "flags", FLAGS(interrupt_fd_flags) },
	{ "resamplefd", FD_IF(ON_FIRST_ABI(K_KVM_IRQFD_FLAG_RESAMPLE)) }, PADDING(16));
static const struct type io_fd =
	KERNEL_STRUCT("kvm_ioeventfd", { "datamatch", HEX(8) }, { "addr", HEX(8) }, { "len", UINT },
		      { "fd", FD }, { "flags", FLAGS(io_fd_flags) }, PADDING(36));
static const struct type enabling =
	KERNEL_STRUCT("kvm_enable_cap", { "cap", CODE_OF_WIDTH(4, kvm_capabilities) },
		      { "flags", HEX(4) }, { "args", ARRAY(HEX(8), .max = 4) }, PADDING(64));
static const struct type cpu_state =
	KERNEL_STRUCT("kvm_mp_state", { "mp_state", ENUM(cpu_states) });
static const struct type one_register =
	KERNEL_STRUCT("kvm_one_reg", { "id", HEX(8) }, { "addr", ADDRESS_OF_WIDTH(8) });
static const struct type guest_clock =
	KERNEL_STRUCT("kvm_clock_data", { "clock", U64 }, { "flags", FLAGS(clock_flags) },
		      PADDING(4), { "realtime", U64 }, { "host_tsc", U64 }, PADDING(16));
static const struct type new_device = KERNEL_STRUCT(
	"kvm_create_device", { "type", ENUM(device_kinds) },
	{ "fd", IF_ANY("flags", ON_FIRST_ABI(K_KVM_CREATE_DEVICE_TEST), HIDDEN(INT), AFTER(FD)) },
	{ "flags", FLAGS(device_flags) });
static const struct type device_attribute =
	KERNEL_STRUCT("kvm_device_attr", { "flags", HEX(4) }, { "group", UINT }, { "attr", HEX(8) },
		      { "addr", ADDRESS_OF_WIDTH(8) });

/* arm64's kernel has other structs of these names. */
static const struct type registers = STRUCT_AS(
	"rax, +rbx, +rcx, +rdx, +rsi, +rdi, ~..., rsp, rbp, +r8, +r9, +r10, +r11, +r12, +r13, "
	"+r14, +r15, ~..., rip, rflags",
	{ "rax", HEX(8) }, { "rbx", HEX(8) }, { "rcx", HEX(8) }, { "rdx", HEX(8) },
	{ "rsi", HEX(8) }, { "rdi", HEX(8) }, { "rsp", HEX(8) }, { "rbp", HEX(8) },
	{ "r8", HEX(8) }, { "r9", HEX(8) }, { "r10", HEX(8) }, { "r11", HEX(8) }, { "r12", HEX(8) },
	{ "r13", HEX(8) }, { "r14", HEX(8) }, { "r15", HEX(8) }, { "rip", HEX(8) },
	{ "rflags", HEX(8) });
static const struct type segment = KERNEL_STRUCT(
	"kvm_segment", { "base", HEX(8) }, { "limit", UINT }, { "selector", UNSIGNED(2) },
	{ "type", UNSIGNED(1) }, { "present", UNSIGNED(1) }, { "dpl", UNSIGNED(1) },
	{ "db", UNSIGNED(1) }, { "s", UNSIGNED(1) }, { "l", UNSIGNED(1) }, { "g", UNSIGNED(1) },
	{ "avl", UNSIGNED(1) }, { "unusable", IN_STRACE(UNSIGNED(1), HIDDEN(UNSIGNED(1))) },
	PADDING(1));
static const struct type descriptor_table =
	KERNEL_STRUCT("kvm_dtable", { "base", HEX(8) }, { "limit", UNSIGNED(2) }, PADDING(6));
static const struct type special_registers = STRUCT_AS(
	"cs, +*, ~...", { "cs", &segment }, { "ds", &segment }, { "es", &segment },
	{ "fs", &segment }, { "gs", &segment }, { "ss", &segment }, { "tr", &segment },
	{ "ldt", &segment }, { "gdt", &descriptor_table }, { "idt", &descriptor_table },
	{ "cr0", BITS }, { "cr2", BITS }, { "cr3", BITS }, { "cr4", BITS }, { "cr8", BITS },
	{ "efer", BITS }, { "apic_base", HEX(8) }, { "interrupt_bitmap", ARRAY(HEX(8), .max = 4) });

static void write_cpuid(struct strace_writer *writer, const struct value *table)
{
	const struct value *count = value_member(table, "nent");

	if (count && count->number && strace_abbreviates(writer))
		strace_template(writer, table, "{nent=$nent, entries=[...]}");
	else
		strace_plain(writer, table);
}

static const struct type cpuid_entry =
	KERNEL_STRUCT("kvm_cpuid_entry2", { "function", HEX(4) }, { "index", HEX(4) },
		      { "flags", FLAGS(cpuid_flags) }, { "eax", HEX(4) }, { "ebx", HEX(4) },
		      { "ecx", HEX(4) }, { "edx", HEX(4) }, PADDING(12));
static const struct type cpuid_table = KERNEL_STRUCT(
	"kvm_cpuid2", { "nent", UINT }, PADDING(4),
	{ "entries", TRAILING(ARRAY(&cpuid_entry, .of = "nent", .max = CPUID_ENTRIES_MAX)) });
static const struct type msr =
	KERNEL_STRUCT("kvm_msr_entry", { "index", HEX(4) }, PADDING(4), { "data", HEX(8) });
static const struct type msrs = KERNEL_STRUCT("kvm_msrs", { "nmsrs", UINT }, PADDING(4),
					      { "entries", TRAILING(ARRAY(&msr, .of = "nmsrs")) });
static const struct type msr_indices = KERNEL_STRUCT(
	"kvm_msr_list", { "nmsrs", UINT }, { "indices", TRAILING(ARRAY(HEX(4), .of = "nmsrs")) });

#define CPUID WRITTEN_BY(write_cpuid, &cpuid_table)

const struct ioctl_family kvm_family = {
	.letters = "\xae",
	.sized = NAMES(X86_COMMAND(KVM_GET_REGS, OUT(&registers)),
		       X86_COMMAND(KVM_SET_REGS, IN(&registers)),
		       X86_COMMAND(KVM_GET_SREGS, OUT(&special_registers)),
		       X86_COMMAND(KVM_SET_SREGS, IN(&special_registers)),
		       NAME_WITH(, KVM_CHECK_EXTENSION, CODE_OF_WIDTH(WORD, kvm_capabilities)),
		       NAME_WITH(, KVM_CREATE_VCPU, UINT),
		       NAME_WITH(, KVM_SET_USER_MEMORY_REGION, IN(&memory_region)),
		       OPAQUE_NAME(KVM_SET_USER_MEMORY_REGION2, IN(&memory_region2)),
		       OPAQUE_NAME(KVM_GET_DIRTY_LOG, IN(&dirty_log)),
		       OPAQUE_NAME(KVM_IRQ_LINE, IN(&interrupt_line)),
		       OPAQUE_NAME(KVM_SIGNAL_MSI, IN(&interrupt_message)),
		       OPAQUE_NAME(KVM_ENABLE_CAP, IN(&enabling)),
		       OPAQUE_NAME(KVM_GET_MP_STATE, OUT(&cpu_state)),
		       OPAQUE_NAME(KVM_SET_MP_STATE, IN(&cpu_state)),
		       OPAQUE_NAME(KVM_GET_ONE_REG, IN(&one_register)),
		       OPAQUE_NAME(KVM_SET_ONE_REG, IN(&one_register)),
		       OPAQUE_NAME(KVM_GET_CLOCK, OUT(&guest_clock)),
		       OPAQUE_NAME(KVM_SET_CLOCK, IN(&guest_clock)),
		       OPAQUE_NAME(KVM_SET_DEVICE_ATTR, IN(&device_attribute)),
		       OPAQUE_NAME(KVM_GET_DEVICE_ATTR, IN(&device_attribute)),
		       OPAQUE_NAME(KVM_HAS_DEVICE_ATTR, IN(&device_attribute))),
	.planned = NAMES(X86_COMMAND(KVM_GET_SUPPORTED_CPUID, OUT(CPUID)),
			 X86_COMMAND(KVM_GET_EMULATED_CPUID, OUT(CPUID)),
			 X86_COMMAND(KVM_SET_CPUID2, IN(CPUID)),
			 X86_COMMAND(KVM_GET_CPUID2, OPAQUE_TO_STRACE(OUT(&cpuid_table))),
			 X86_COMMAND(KVM_SET_MSRS, OPAQUE_TO_STRACE(IN(&msrs))),
			 X86_COMMAND(KVM_GET_MSR_INDEX_LIST, OPAQUE_TO_STRACE(OUT(&msr_indices))),
			 /* The result says how many of the registers were read. */
			 X86_COMMAND(KVM_GET_MSRS,
				     OPAQUE_TO_STRACE(OUT(STRUCT(
					     { "nmsrs", UINT }, PADDING(4),
					     { "entries", TRAILING(ARRAY(&msr, .of = "ret")) })))),
			 OPAQUE_NAME(KVM_IRQFD, IN(&interrupt_fd)),
			 OPAQUE_NAME(KVM_IOEVENTFD, IN(&io_fd)),
			 OPAQUE_NAME(KVM_CREATE_DEVICE, INOUT(&new_device))),
	.results = NAMES(NAME_WITH(, KVM_CREATE_VM, FD), NAME_WITH(, KVM_CREATE_VCPU, FD),
			 NAME_WITH(, KVM_GET_STATS_FD, IN_STRACE(FD, LONG))),
};
