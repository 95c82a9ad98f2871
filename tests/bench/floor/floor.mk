# The benchmark's lower bound.

bench: $(BUILD)/tests/bench/floor $(BUILD)/tests/bench/floor.bpf.o

$(BUILD)/tests/bench/floor: tests/bench/floor/floor.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(OWN_LIBS)

$(BUILD)/tests/bench/floor.bpf.o: tests/bench/floor/floor.bpf.c
	$(call say,BPF)
	mkdir -p $(@D)
	$(CLANG) $(BPF_CFLAGS) $(DEPEND) -c -o $@ $<
