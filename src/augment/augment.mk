# Installs the augmenters' header, with the examples and its manual page.

.PHONY: install-augmenters
install: install-augmenters
install-augmenters:
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include/augtrace" include/augtrace/augmenter.h
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/augtrace/examples" bpf/examples/*.[ch]
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/share/man/man7" man/augtrace-augmenter.7

# The linter reads the examples with the system's headers in reach, as compile.c does.
print-bpf-cflags: BPF_CFLAGS += -D__$(MACHINE)__ -idirafter /usr/include/$(MACHINE)-linux-gnu
