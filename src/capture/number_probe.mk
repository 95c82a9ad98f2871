# The BPF program that src/capture/number_probe.c embeds.

NUMBER_PROBE_USERS := $(BUILD)/obj/src/capture/number_probe.o \
	$(BUILD)/sanitized/src/capture/number_probe.o

$(NUMBER_PROBE_USERS): $(BUILD)/bpf/number_probe.bpf.o
$(NUMBER_PROBE_USERS): OWN_CFLAGS += -I$(BUILD)/bpf

$(BUILD)/bpf/number_probe.bpf.o: bpf/number_probe.bpf.c
	$(call say,BPF)
	mkdir -p $(@D)
	$(CLANG) $(BPF_CFLAGS) $(DEPEND) -c -o $@ $<
	$(LLVM_STRIP) --strip-debug $@
