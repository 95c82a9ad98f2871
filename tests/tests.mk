# Builds what the tests and the benchmark run. The top Makefile includes it.

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
UNIT_SUPPORT := $(filter-out %_test.c,$(wildcard tests/unit/*.c))
SANITIZED := $(patsubst %.c,$(BUILD)/sanitized/%.o,$(SOURCES) $(UNIT_SUPPORT)) \
	$(BUILD)/obj/embedded.o

# Programs for the live tests to trace. On x86-64 each has an i386 twin, NAME-32.
PROGRAMS := $(patsubst tests/live/programs/%.c,$(BUILD)/tests/programs/%, \
	$(wildcard tests/live/programs/*.c))
PROGRAMS_32 := $(if $(filter x86_64,$(MACHINE)),$(PROGRAMS:=-32))
PROGRAM_CFLAGS := -std=gnu11 -D_GNU_SOURCE -O1 -g -pthread $(WARNINGS)
PRELOADS := $(patsubst tests/live/%.c,$(BUILD)/tests/%.so,$(wildcard tests/live/preload/*.c))
# A guest has no compiler.
AUGMENTERS := $(patsubst bpf/examples/%.c,$(BUILD)/tests/augmenters/%.o,$(wildcard bpf/examples/*.c))
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: test-programs traced-programs static-test-programs static-traced-programs
.PHONY: test-augmenters test-guests compile-all test-toolchains
test-programs: traced-programs $(PRELOADS)
traced-programs: $(PROGRAMS) $(PROGRAMS_32)
test-augmenters: $(AUGMENTERS)

# arm64 has to be built first, so it leaves out what does not depend on the architecture.
# Only Linux 6.1 loads the portable hooks with those of io_uring, which need the deepest stack.
test: GUESTS ?= x86_64-7 arm64-6.12:attach,calls,count,cpus,rows,stacks,static,totals,why \
	x86_64-6.1:beyond
test: all test-programs $(UNIT_TESTS)
	tests/run host $(GUESTS:%=guest:%)

test-guests: GUESTS ?= $(shell scripts/guest --list | cut -d ' ' -f 1)
test-guests:
	tests/run $(GUESTS:%=guest:%)

# For a compiler's warnings: linking the unit tests would compile the product a second time.
compile-all: all test-programs $(BENCH_PROGRAMS) \
	$(patsubst %.c,$(BUILD)/sanitized/%.o,$(wildcard tests/unit/*.c))

# The newest toolchain and the oldest C library that augtrace must build with.
test-toolchains:
	scripts/build-on-debian testing gcc -j "$$(nproc)" compile-all test-augmenters
	scripts/build-on-glibc 2.34 -j "$$(nproc)" all test-programs

# For ARCH, beside what `make static` builds.
static-test-programs static-traced-programs:
	+$(MAKE_STATIC) PROGRAMS_32= PRELOADS= $(@:static-%=%)

# To be measured side by side. A checkout without the history does without it.
$(BUILD)/first-release/build/augtrace:
	mkdir -p $(BUILD)/first-release
	-git archive 2935b6d | tar -x -C $(BUILD)/first-release && $(MAKE) -C $(BUILD)/first-release BUILD=build

bench: all $(BENCH_PROGRAMS) $(BUILD)/first-release/build/augtrace
	tests/bench/run $(BENCH_ARGS)
	$(if $(BENCH_ARGS),,tests/bench/instructions)

# cmocka 2 deprecates macros whose successors cmocka 1 lacks.
$(BUILD)/sanitized/tests/%.o: OWN_CFLAGS += -DCMOCKA_DISABLE_DEPRECATION_WARNINGS
$(BUILD)/sanitized/%.o: %.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(SANITIZE) $(DEPEND) -c -o $@ $<

$(BUILD)/tests/unit/%: $(BUILD)/sanitized/tests/unit/%.o $(SANITIZED)
	$(call say,LINK)
	mkdir -p $(@D)
	$(CC) $(SANITIZE) -o $@ $^ $(OWN_LIBS) $(shell $(PKG_CONFIG) --libs cmocka)

$(PROGRAMS): $(BUILD)/tests/programs/%: tests/live/programs/%.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(CFLAGS) $(PROGRAM_CFLAGS) $(DEPEND) $(LDFLAGS) -o $@ $<

$(PROGRAMS_32): $(BUILD)/tests/programs/%-32: tests/live/programs/%.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) -m32 -static $(PROGRAM_CFLAGS) $(DEPEND) -o $@ $<

$(PRELOADS): $(BUILD)/tests/%.so: tests/live/%.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(PROGRAM_CFLAGS) -shared -fPIC -o $@ $<

$(AUGMENTERS): $(BUILD)/tests/augmenters/%.o: bpf/examples/%.c
	$(call say,BPF)
	mkdir -p $(@D)
	$(CLANG) -target bpf -O2 -g -Iinclude $(DEPEND) -c -o $@ $<

$(BENCH_PROGRAMS): $(BUILD)/%: %.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(PROGRAM_CFLAGS) -O2 $(DEPEND) -o $@ $<
