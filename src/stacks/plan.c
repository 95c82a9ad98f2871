#include "stacks/plan.h"

#include "plan/builder.h"
#include "stack_chunks.h"

#define PIECE 4096

enum { PIECE_END = REGISTER_FIRST_FREE, PIECE_SIZE, FRAMES, LOWEST, RISE };

/* Page by page, so that one that a large buffer has left untouched spoils no other. */
static void plan_pieces(struct planner *planner)
{
	u32 again = plan_step(planner, (struct step){ OP_BITS, PIECE_END, REGISTER_BOTTOM,
						      .y = ~(PIECE - 1ULL) });
	u32 done;

	plan_add(planner, PIECE_END, PIECE);
	plan_step(planner, (struct step){ OP_MIN, PIECE_END, PIECE_END, .b = REGISTER_TOP });
	plan_step(planner,
		  (struct step){ OP_SUBTRACT, PIECE_SIZE, PIECE_END, .b = REGISTER_BOTTOM });
	done = plan_step(planner, (struct step){ OP_JUMP_IF_EQUAL, .a = PIECE_SIZE });
	plan_step(planner,
		  (struct step){ OP_COPY, .a = REGISTER_BOTTOM, .b = PIECE_SIZE, .x = PIECE });
	plan_step(planner, (struct step){ OP_LINEAR, REGISTER_BOTTOM, PIECE_END, .x = 1 });
	plan_step(planner, (struct step){ OP_JUMP, .x = again });
	plan_land(planner, done);
}

/*
 * Each frame begins with the next one's address and its own return address. A pointer that does not
 * lead upwards is some other number, and could lead round in a circle.
 */
static void plan_chain(struct planner *planner, u32 word, u32 depth)
{
	u32 again, done;

	plan_step(planner, (struct step){ OP_LINEAR, FRAMES, .y = 0 });
	again = plan_step(planner,
			  (struct step){ OP_SUBTRACT, RISE, REGISTER_FRAME_POINTER, .b = LOWEST });
	plan_step(planner, (struct step){ OP_BITS, RISE, RISE, .x = 63, .y = 1 });
	done = plan_step(planner, (struct step){ OP_JUMP_IF_EQUAL, .a = RISE, .y = 1 });
	plan_step(planner,
		  (struct step){ OP_LINEAR, LOWEST, REGISTER_FRAME_POINTER, .x = 1, .y = 1 });
	plan_step(planner, (struct step){ OP_COPY, .a = REGISTER_FRAME_POINTER, .b = NO_REGISTER,
					  .x = 2 * word });
	plan_step(planner, (struct step){ OP_LOAD, REGISTER_FRAME_POINTER, REGISTER_FRAME_POINTER,
					  .x = word });
	plan_add(planner, FRAMES, 1);
	plan_step(planner, (struct step){ OP_JUMP_IF_BELOW, .a = FRAMES, .x = again, .y = depth });
	plan_land(planner, done);
}

static u32 plan_stack(struct planner *planner, const struct depth_options *options, enum abi abi)
{
	u32 first = plan_next_step(planner);

	plan_step(planner, (struct step){ OP_LINEAR, LOWEST, REGISTER_BOTTOM, .x = 1 });
	plan_pieces(planner);
	if (options->call_graph == CALL_GRAPH_FP)
		plan_chain(planner, abi_word_size(abi), options->max_stack);
	plan_step(planner, (struct step){ .op = OP_END });
	return first;
}

void stacks_plan(const struct depth_options *options, struct plans *plans,
		 struct settings *settings)
{
	struct planner planner = { .steps = plans->steps,
				   .count = plans->step_count,
				   .capacity = plans->step_count };

	if (!options->call_graph)
		return;
	settings->call_graph = options->call_graph;
	settings->stack_copy =
		options->call_graph == CALL_GRAPH_FP ? STACK_COPY_SHORT : STACK_COPY_MAX;
	settings->stack_plans[0] = plan_stack(&planner, options, ABI_NATIVE);
	settings->stack_plans[1] = plan_stack(&planner, options, ABI_COMPAT);
	plans->steps = planner.steps;
	plans->step_count = planner.count;
}
