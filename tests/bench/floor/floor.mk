# The benchmark's lower bounds.

bench: $(BUILD)/tests/bench/floor $(BUILD)/tests/bench/floor.bpf.o $(BUILD)/tests/bench/empty.bpf.o

$(BUILD)/tests/bench/floor: tests/bench/floor/floor.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(OWN_LIBS)

$(BUILD)/tests/bench/%.bpf.o: tests/bench/floor/%.bpf.c
	$(call say,BPF)
	mkdir -p $(@D)
	$(CLANG) $(BPF_CFLAGS) $(DEPEND) -c -o $@ $<
