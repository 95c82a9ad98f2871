/* A command's number holds the size of its struct, which checks the drivers' types on every ABI. */
#include "said.h"

#include "ioctl/families.h"

#define SIZE_IN(number) ((u32)(number) >> 16 & 0x3fff)

/* What a successful call's argument points to, or NULL. */
static const struct type *target_of(const struct type *type, enum abi abi)
{
	type = type_on(type, abi);
	if (type->kind == TYPE_SWITCH)
		return target_of(type->names->list->type, abi);
	if (type->kind == TYPE_CUSTOM && type->other)
		return target_of(type->other, abi);
	return type->kind == TYPE_POINTER ? type->target : NULL;
}

static int check_commands(const struct names *commands, enum abi abi)
{
	int checked = 0;

	for (size_t i = 0; i < commands->count; i++) {
		const struct name *command = &commands->list[i];
		const struct type *target = target_of(command->type, abi);
		u64 number = command->value[abi];

		/* That one's number has the size of an int by mistake. */
		if (!target || number == ABSENT || !SIZE_IN(number) ||
		    !strcmp(command->text, "UBI_IOCEBCH"))
			continue;
		if (type_layout(target, abi).size != SIZE_IN(number))
			fail_msg("%s takes %u bytes on %s, not %u", command->text, SIZE_IN(number),
				 abi_name(abi), type_layout(target, abi).size);
		checked++;
	}
	return checked;
}

extern const struct ioctl_family btrfs_devices_family, btrfs_subvolumes_family, btrfs_trees_family,
	device_mapper_family, evdev_family, gpio_family, kvm_family, mtd_family, ptp_family,
	rtc_family, ubi_family, v4l2_buffers_family, v4l2_controls_family, v4l2_devices_family,
	v4l2_formats_family, watchdog_family;

static void structs_have_the_sizes_in_their_numbers(UNUSED void **state)
{
	static const struct ioctl_family *const families[] = {
		&btrfs_devices_family, &btrfs_subvolumes_family,
		&btrfs_trees_family,   &device_mapper_family,
		&evdev_family,	       &gpio_family,
		&kvm_family,	       &mtd_family,
		&ptp_family,	       &rtc_family,
		&ubi_family,	       &v4l2_buffers_family,
		&v4l2_controls_family, &v4l2_devices_family,
		&v4l2_formats_family,  &watchdog_family
	};

	for (enum abi abi = 0; abi < ABI_COUNT; abi++) {
		int checked = 0;

		for (size_t i = 0; i < ARRAY_SIZE(families); i++)
			checked += check_commands(&families[i]->sized, abi) +
				   check_commands(&families[i]->planned, abi);
		assert_true(checked > 200);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(structs_have_the_sizes_in_their_numbers),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
