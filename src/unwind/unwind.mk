# The unwinder's unit test damages copies of this program.
$(BUILD)/tests/unit/unwinder_test: | $(BUILD)/tests/programs/call_chain
