# The libFuzzer targets, which docs/testing.md describes.

FUZZ := $(BUILD)/tests/fuzz
FUZZERS := $(patsubst tests/fuzz/%_fuzzer.c,$(FUZZ)/%,$(wildcard tests/fuzz/*_fuzzer.c))
SEEDERS := $(FUZZ)/make_seeds $(FUZZ)/print_seeds
FUZZ_CFLAGS := -DFUZZING -O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all

# No input reaches what talks to the kernel, so that is not compiled once more.
UNFUZZED := $(foreach part,augment capture doctor stacks stream target tracepoints why, \
	$(wildcard src/$(part)/*.c))
FUZZED_OBJECTS := $(patsubst %.c,$(BUILD)/fuzzed/%.o,$(filter-out $(UNFUZZED),$(SOURCES))) \
	$(UNFUZZED:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/embedded.o
FUZZ_SUPPORT := $(patsubst %,$(BUILD)/fuzzed/tests/fuzz/%.o,harness record_stream well_formed)

.PHONY: fuzzers fuzz
fuzzers: $(FUZZERS) $(SEEDERS)
test: fuzzers

FUZZ_SECONDS ?= 600
fuzz: fuzzers
	tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)

$(BUILD)/fuzzed/%.o: %.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CLANG) $(OWN_CFLAGS) $(FUZZ_CFLAGS) $(FUZZ_COVERAGE) $(DEPEND) -c -o $@ $<

# The harness's own branches would only distract the search.
$(FUZZED_OBJECTS): FUZZ_COVERAGE := -fsanitize=fuzzer-no-link
# To watch the comparisons in these files' long loops would take most of the time.
$(patsubst %,$(BUILD)/fuzzed/src/%.o,cli/event_lists cli/strace_sets cli/syscall_pattern \
	base/suggestion describe/catalog perfetto/tracks): FUZZ_COVERAGE += -fno-sanitize-coverage=trace-cmp

$(FUZZERS): $(FUZZ)/%: $(BUILD)/fuzzed/tests/fuzz/%_fuzzer.o $(FUZZ_SUPPORT) $(FUZZED_OBJECTS)
	$(call say,LINK)
	mkdir -p $(@D)
	$(CLANG) $(FUZZ_CFLAGS) -fsanitize=fuzzer -o $@ $^ $(OWN_LIBS)

$(SEEDERS): $(FUZZ)/%: $(BUILD)/obj/tests/fuzz/%.o $(OBJECTS)
	$(call say,LINK)
	mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(OWN_LIBS) $(LDLIBS)

-include $(shell find $(BUILD)/fuzzed -name '*.d' 2>/dev/null)
