#include "cli/recording_options.h"

#include "base/message.h"

int set_input(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int add_trigger(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int set_before(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int set_after(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int settle_recording(UNUSED struct options *options)
{
	return 0;
}
