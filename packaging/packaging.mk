# make install, make static and make deb. The top Makefile includes it; see docs/install.md.

BASH_COMPLETIONS ?= $(PREFIX)/share/bash-completion/completions
ZSH_COMPLETIONS ?= $(PREFIX)/share/zsh/site-functions
COMPLETIONS := $(BUILD)/completions/augtrace.bash $(BUILD)/completions/augtrace.zsh

.PHONY: static deb
all: $(COMPLETIONS)

$(BUILD)/completions/augtrace.bash: FIRST_LINE := \# bash completion for augtrace
$(BUILD)/completions/augtrace.zsh: FIRST_LINE := \#compdef augtrace
$(COMPLETIONS): $(BUILD)/completions/%: packaging/completions/common.sh packaging/completions/%
	$(call say,GEN)
	mkdir -p $(@D)
	{ echo '$(FIRST_LINE)' && grep -hv '# shellcheck' $^; } >$@

install: all
	install -D -m 755 $(BUILD)/augtrace "$(DESTDIR)$(PREFIX)/bin/augtrace"
	install -d "$(DESTDIR)$(PREFIX)/libexec/augtrace"
	ln -sfn ../../bin/augtrace "$(DESTDIR)$(PREFIX)/libexec/augtrace/strace"
	install -D -m 644 man/augtrace.1 "$(DESTDIR)$(PREFIX)/share/man/man1/augtrace.1"
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/doc/augtrace" $(wildcard docs/*.*)
	install -D -m 644 $(BUILD)/completions/augtrace.bash "$(DESTDIR)$(BASH_COMPLETIONS)/augtrace"
	install -D -m 644 $(BUILD)/completions/augtrace.zsh "$(DESTDIR)$(ZSH_COMPLETIONS)/_augtrace"

ARCH ?= $(patsubst x86,x86_64,$(patsubst arm,armhf,$(BPF_ARCH)))
TARGET_x86_64 := x86_64-linux-gnu
TARGET_arm64 := aarch64-linux-gnu
TARGET_armhf := arm-linux-gnueabihf
STATIC_LIBS := -pthread -lbpf -ldw -lelf -ltraceevent -liberty -lncursesw -ltinfo -lz -llzma -lbz2 -lm
MAKE_STATIC = sysroot=$$(scripts/sysroot '$(ARCH)') && \
	$(MAKE) BUILD=$(BUILD)/static-$(ARCH) OWN_LIBS='$(STATIC_LIBS)' \
	CC="$(CLANG) --target=$(TARGET_$(ARCH)) --sysroot=$$sysroot" \
	LDFLAGS='$(LDFLAGS) -static -fuse-ld=lld'

static:
	+$(MAKE_STATIC) $(BUILD)/static-$(ARCH)/augtrace
	$(LLVM_STRIP) -o $(BUILD)/augtrace-$(ARCH) $(BUILD)/static-$(ARCH)/augtrace
	echo $(BUILD)/augtrace-$(ARCH)

deb: all
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) install DESTDIR=$(abspath $(BUILD))/deb/debian/augtrace PREFIX=/usr \
		ZSH_COMPLETIONS=/usr/share/zsh/vendor-completions
	STRIP=$(LLVM_STRIP) packaging/deb/pack $(BUILD)/deb $(BUILD)
