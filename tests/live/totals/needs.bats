# --report needs, judged by whether the program runs with nothing else.

load ../helpers

# build_chroot REPORT
build_chroot() {
	local kind path target

	while IFS=$'\t' read -r kind path target; do
		mkdir -p "root${path%/*}"
		case $kind in
		link) ln -s "$target" "root$path" ;;
		directory) mkdir -p "root$path" ;;
		*) cp -a "$path" "root$path" ;;
		esac
	done < <(jq -r 'select(.need == "file" and (.path | startswith("/proc/") | not) and
		(.kind == "directory" or (.access | index("create") | not))) | [.kind, .path, .target] | @tsv' "$1")
}

@test "a chroot that is built from the report runs a script, its compiler and the result" {
	mkdir real work
	ln -s real link
	echo 'int main(void) { return 7; }' >real/main.c
	printf '#! /bin/sh\ncd %s/work && cc -o main ../link/main.c && ./main\n' "$PWD" >real/build
	chmod +x real/build
	status=0
	env -i PATH=/usr/bin:/bin "$AUGTRACE" --report needs --json -o report link/build || status=$?
	same $status 7
	json_has report ".path == \"$PWD/link\" and .target == \"real\" and .checked == \"later\""
	json_has report ".path == \"$PWD/real/main.c\" and .access == [\"read\"]"
	json_has report ".path == \"$PWD/work\" and .kind == \"directory\" and .access == [\"write\"]"
	json_has report '.name == "exit_group"'
	build_chroot report
	[[ ! -e root$PWD/work/main && ! -e root/usr/bin/ls ]]
	status=0
	env -i PATH=/usr/bin:/bin "$(command -v chroot)" root "$PWD/link/build" || status=$?
	same $status 7
}

@test "addresses are listed, and links are guessed where the programs are gone" {
	mkdir real
	ln -s real link
	cp /usr/bin/python3 real/python
	"$AUGTRACE" record -o recording link/python -IS -c 'import socket as s
server = s.create_server(("127.0.0.1", 0)); s.create_connection(server.getsockname())
s.socket(s.AF_UNIX).connect_ex("/nowhere")'
	rm -r real link
	"$AUGTRACE" -i recording --report needs >report
	grep -xE ' +bind +TCP +127.0.0.1:0' report
	grep -xE ' +connect +TCP +127.0.0.1:[1-9][0-9]+' report
	lacks report /nowhere
	grep -xE " +link +$PWD/link/python +-> $PWD/real/python" report
	has report 'links are guessed'
}
