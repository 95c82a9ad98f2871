#include "net/interface.h"

static void write_lookup(struct strace_writer *writer, const struct value *interface)
{
	strace_text(writer, "if_nametoindex(");
	strace_quoted(writer, interface->text, QUOTE_USUAL);
	strace_text(writer, ")");
}

static void write_interface(struct strace_writer *writer, const struct value *interface)
{
	if (interface->kind == VALUE_STRING)
		strace_constant(writer, interface, "$:u", write_lookup);
	else
		strace_template(writer, interface, "$:u");
}

static void plan_interface(struct planner *planner, UNUSED const struct type *type,
			   struct location location)
{
	if (location.is_due)
		plan_interfaces(planner, plan_load(planner, location, sizeof(u32)));
}

void plan_every_interface(struct planner *planner, UNUSED const struct type *type,
			  struct location location)
{
	if (location.is_due)
		plan_interfaces(planner, NO_REGISTER);
}

#define INDEX(sign) \
	{ \
		.kind = TYPE_INTEGER, .width = 4, .traits = (sign), .show = show_interface, \
		.plan = plan_interface, .idiom = IDIOM(.write = write_interface) \
	}

const struct type interface_index = INDEX(0), signed_interface_index = INDEX(TRAIT_SIGNED);
