# Builds the BPF object of --why, for why.c to embed.

WHY_EMBEDDERS := $(BUILD)/obj/src/why/why.o $(BUILD)/sanitized/src/why/why.o

$(WHY_EMBEDDERS): OWN_CFLAGS += -I$(BUILD)/bpf
$(WHY_EMBEDDERS): $(if $(filter arm,$(BPF_ARCH)),,$(BUILD)/bpf/why.bpf.o)

$(BUILD)/bpf/why.bpf.o: bpf/why.bpf.c
	$(call say,BPF)
	mkdir -p $(@D)
	$(CLANG) $(BPF_CFLAGS) $(DEPEND) -c -o $@ $<
	$(LLVM_STRIP) --strip-debug $@
