#include <augtrace/augmenter.h>

#include "shapes.h"

static inline __attribute__((always_inline)) void attach_list(struct augtrace_call *call,
							      const struct node *head)
{
	const struct node *node = AUGMENT_STRUCT(arg, head);

#pragma unroll
	for (int i = 0; i < 3; i++) {
		if (!node)
			return;
		AUGMENT_FOLLOW_STRUCT(node->point);
		node = AUGMENT_FOLLOW_STRUCT(node->next);
	}
}

static inline __attribute__((always_inline)) void attach_values(struct augtrace_call *call)
{
	struct portable own = { .length = call->word_size };

	AUGMENT_VALUE(twice, 1);
	AUGMENT_VALUE(twice, -2);
	AUGMENT_VALUE(size, (enum size)SMALL);
	AUGMENT_VALUE(note, "a literal");
	AUGMENT_VALUE(own, own);
	AUGMENT_VALUE(pid, call->pid);
}

AUGMENT_ENTER(ioctl, int fd, enum shape_command cmd, void *arg, unsigned long count)
{
	const struct portable *portable;

	AUGMENT_VALUE(cmd, cmd);
	switch (cmd) {
	case SHAPE_PLAIN:
		AUGMENT_STRUCT(arg, (struct plain *)arg);
		break;
	case SHAPE_STRING:
		AUGMENT_STRING(arg, arg);
		break;
	case SHAPE_BYTES:
		AUGMENT_BYTES(arg, arg, count);
		break;
	case SHAPE_ARRAY:
		AUGMENT_ARRAY(arg, (point_t *)arg, count);
		break;
	case SHAPE_VALUES:
		attach_values(call);
		break;
	case SHAPE_LIST:
		attach_list(call, arg);
		break;
	case SHAPE_PORTABLE:
		portable = AUGMENT_STRUCT(arg, (struct portable *)arg);
		if (portable)
			AUGMENT_FOLLOW_BYTES(portable->data, portable->length);
		break;
	case SHAPE_PADDED:
		AUGMENT_STRUCT(padded, (struct padded *)arg);
		break;
	case SHAPE_FLOOD:
#pragma unroll
		for (int i = 0; i < 6; i++)
			AUGMENT_FOLLOW_STRING(arg);
		break;
	default:
		return AUGMENT_DROP;
	}
	return AUGMENT_KEEP;
}

AUGMENT_EXIT(getcwd, char *buf)
{
	AUGMENT_VALUE(result, call->ret);
	if (call->ret > 0)
		AUGMENT_STRING(written, buf);
	return AUGMENT_KEEP;
}
