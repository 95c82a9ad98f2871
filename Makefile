# make, and make test, lint, fuzz, bench, soak, install, static or deb. V=1 shows the commands.

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
CLANG ?= clang
LLVM_STRIP ?= llvm-strip
PKG_CONFIG ?= pkg-config
# CI sets it to -Werror. A user's compiler may warn of more than those tried, and must still build.
WERROR ?=

ifneq ($(V),1)
MAKEFLAGS += --silent
say = @printf '  %-7s %s\n' '$(1)' '$(patsubst $(BUILD)/%,%,$@)'
endif
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

MACHINE := $(firstword $(subst -, ,$(shell $(CC) $(CFLAGS) -dumpmachine)))
BPF_ARCH := $(if $(filter x86_64,$(MACHINE)),x86,$(if $(filter aarch64,$(MACHINE)),arm64,arm))

LIBRARIES := libbpf libdw libelf libtraceevent zlib ncursesw
WARNINGS := -Wall -Wextra -Wshadow -Wundef -Wvla -Wstrict-prototypes $(WERROR)
OWN_CFLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread -Iinclude -Isrc \
	-Ibeautifiers $(WARNINGS) -Wmissing-prototypes $(shell $(PKG_CONFIG) --cflags $(LIBRARIES))
OWN_LIBS := -pthread -Wl,--as-needed -liberty $(shell $(PKG_CONFIG) --libs $(LIBRARIES))
# Version 2 of the instruction set is what the verifier of Linux 5.10 follows best.
BPF_CFLAGS := -target bpf -mcpu=v2 -std=gnu11 -O2 -g -D__TARGET_ARCH_$(BPF_ARCH) -Iinclude \
	$(WARNINGS) -fdebug-prefix-map=$(CURDIR)=. $(shell $(PKG_CONFIG) --cflags libbpf)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
DEPEND := -MMD -MP

SOURCES := $(sort $(wildcard src/*/*.c beautifiers/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/embedded.o
BPF_BUILDS := $(if $(filter arm,$(BPF_ARCH)),plain,direct portable)
TRACERS := $(BPF_BUILDS:%=$(BUILD)/bpf/tracer-%.bpf.o)
COMPANIONS := $(if $(filter arm,$(BPF_ARCH)),,why checks faults disk graph users)
BPF_OBJECTS := $(TRACERS) $(patsubst %,$(BUILD)/bpf/%.bpf.o,number_probe $(COMPANIONS))

.PHONY: all test lint bench install clean print-cflags print-bpf-cflags
all: $(BUILD)/augtrace

$(BUILD)/augtrace: $(BUILD)/obj/src/main.o $(OBJECTS)
	$(call say,LINK)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(OWN_LIBS) $(LDLIBS)

$(BUILD)/obj/%.o: %.c
	$(call say,CC)
	mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(DEPEND) -c -o $@ $<

$(BUILD)/obj/embedded.o: src/base/embedded.S $(BPF_OBJECTS) include/augtrace/augmenter.h
	$(call say,AS)
	mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) -Wa,-I$(BUILD)/bpf -c -o $@ $<

$(BUILD)/bpf/tracer-direct.bpf.o: BPF_VARIANT := -DDIRECT_LOADS -mcpu=v3
$(BUILD)/bpf/tracer-plain.bpf.o: BPF_VARIANT := -DWITHOUT_BTF
$(TRACERS): bpf/tracer.bpf.c
$(filter-out $(TRACERS),$(BPF_OBJECTS)): $(BUILD)/%.o: %.c
$(BPF_OBJECTS):
	$(call say,BPF)
	mkdir -p $(@D)
	$(CLANG) $(BPF_CFLAGS) $(BPF_VARIANT) $(DEPEND) -c -o $@ $<
	$(LLVM_STRIP) --strip-debug $@

include $(wildcard src/*/*.mk tests/bench/*/*.mk) tests/tests.mk tests/soak/soak.mk \
	tests/fuzz/fuzz.mk packaging/packaging.mk

lint:
	scripts/lint

print-cflags:
	@echo $(OWN_CFLAGS)

print-bpf-cflags:
	@echo $(BPF_CFLAGS)

clean:
	rm -rf $(BUILD)

-include $(shell find $(addprefix $(BUILD)/,bpf obj sanitized tests) -name '*.d' 2>/dev/null)
