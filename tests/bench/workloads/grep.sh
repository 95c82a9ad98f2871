# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# Everyday work: paths, directories, stat buffers and ever new fds.

count=$(scaled 20000)
printf -v text '%063d\n' {1..16}
for ((file = 0; file < count; file++)); do
	folder=$data/src/module$((file / 100))
	((file % 100)) || mkdir -p "$folder"
	printf %s "$text" >"$folder/file$file.c"
done
# grep fails unless something matches.
echo needle >>"$data/src/module0/file0.c"

title="grep -r over $count files"
command=(grep -r needle "$data")
with_floor=true
