#!/usr/bin/env bats
# Each way of installing gives a program that traces outside the checkout. The guests of other
# architectures run what `make static` gives.

load ../helpers

INSTALLED=(bin/augtrace share/man/man1/augtrace.1 share/man/man7/augtrace-augmenter.7
	include/augtrace/augmenter.h share/bash-completion/completions/augtrace share/doc/augtrace/decoding.md)

# The tests may run under make, and as root in another user's checkout, where they write nothing.
own_make() {
	env -u MAKEFLAGS -u MAKELEVEL make --no-print-directory -j "$(nproc)" "$@"
}

traces() {
	(cd / && "$@" -o "$OLDPWD/trace" /bin/cat /dev/null)
	has trace '</dev/null>, buf: ""'
}

@test "a clone installs with the given compiler, flags and folders" {
	git -C "$ROOT" -c safe.directory='*' rev-parse HEAD || skip "this is not a git checkout"
	git config --file gitconfig safe.directory '*'
	GIT_CONFIG_GLOBAL=$PWD/gitconfig git clone -q "file://$ROOT" clone
	printf '#!/bin/sh\necho "$*" >>"%s/compiled"\nexec cc "$@"\n' "$PWD" >compiler
	chmod +x compiler
	CFLAGS='-O0 -DOUR_CFLAGS' LDFLAGS=-Wl,-rpath,/our/ldflags own_make -C clone install \
		CC="$PWD/compiler" PREFIX=/opt/tools DESTDIR="$PWD/a stage"
	same "$(git -C clone status --porcelain)" ''
	rm -rf clone

	same "$(grep -vc OUR_CFLAGS compiled)" 0
	has compiled src/main.c
	same "$(cd 'a stage' && echo */*)" opt/tools
	cd 'a stage/opt/tools'
	ls "${INSTALLED[@]}" share/zsh/site-functions/_augtrace share/augtrace/examples/*.c
	has bin/augtrace /our/ldflags
	traces "$PWD/bin/augtrace"
	[[ $(PATH=$PWD/libexec/augtrace:$PATH strace -V) == 'strace -- version '*augtrace* ]]
}

@test "the package holds everything, depends on its libraries and traces" {
	mkdir built
	cp -a "$BUILD"/{augtrace,bpf,completions,obj} built/
	package=$(own_make -C "$ROOT" deb BUILD="$PWD/built" | tail -n 1)
	same "augtrace $(dpkg-deb -f "$package" Version)" "$("$AUGTRACE" --version)"
	same "$(dpkg-deb -c "$package" | awk '$2 != "root/root" || $1 !~ /^.rw.r-.r-.$|^l/')" ''
	dpkg-deb -R "$package" files
	(cd files && md5sum --quiet -c DEBIAN/md5sums)
	gunzip files/usr/share/man/*/*.gz
	(cd files/usr && ls "${INSTALLED[@]}" share/zsh/vendor-completions/_augtrace share/doc/augtrace/copyright)

	libraries=$(objdump -p files/usr/bin/augtrace | awk '$1 == "NEEDED" { print $2 }')
	[[ $libraries == *libbpf* ]]
	for library in $libraries; do
		dpkg-deb -f "$package" Depends | tr ',' '\n' | awk '{ print $1 }' |
			xargs -I '{}' dpkg -L "{}:$(dpkg --print-architecture)" | grep "/$library\$"
	done
	traces "$PWD/files/usr/bin/augtrace"
}

@test "make static refuses an unknown architecture" {
	run own_make -C "$ROOT" static BUILD="$PWD/built" ARCH=vax
	[[ $status != 0 && $output == *"use x86_64, arm64 or armhf"* && ! -e built ]]
}

@test "the Yocto recipe has our version, licence and libraries" {
	recipe=$ROOT/packaging/yocto/recipes-devtools/augtrace/augtrace_git.bb
	version=$("$AUGTRACE" --version)
	has "$recipe" "PV = \"${version#* }+git\""
	has "$recipe" "LICENSE;md5=$(md5sum <"$ROOT/LICENSE" | cut -d ' ' -f 1)"
	libraries=$(sed -n 's/^LIBRARIES := //p' "$ROOT/Makefile" | sed -E 's/libelf|libdw/elfutils/g; s/ncursesw/ncurses/')
	[[ $libraries ]]
	for library in $libraries; do
		grep -E "^DEPENDS = .*\b$library\b" "$recipe"
	done
}
