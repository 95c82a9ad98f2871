# make soak, or for example make soak SOAK_ARGS='10 1000 100 plain stacks'. See tests/soak/run.

.PHONY: soak
soak: all $(addprefix $(BUILD)/tests/programs/,swarm bpf_objects)
	AUGTRACE_BUILD=$(abspath $(BUILD)) tests/soak/run $(SOAK_ARGS)
