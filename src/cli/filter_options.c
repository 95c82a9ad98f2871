#include "cli/filter_options.h"

#include "base/message.h"

int set_duration(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int keep_failures(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int keep_successes(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int add_errnos(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int add_path(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int add_fd_types(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int set_summary(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int set_with_summary(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int add_reports(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int set_interval(UNUSED struct options *options, struct option_value value)
{
	return fail("this build has no %s; leave it out", value.option);
}

int settle_filters(UNUSED struct options *options)
{
	return 0;
}
