# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# io_uring at its fastest: every read is from the page cache.

if ! command -v fio >/dev/null; then
	obstacle="install fio"
	return
fi

count=$(scaled 1000000)
head -c 16M /dev/zero >"$data/file"
title="fio, $count random reads of 4 kB through io_uring"
command=(fio --name=job --filename="$data/file" --ioengine=io_uring --rw=randread --bs=4k --iodepth=16
	--invalidate=0 --io_size=$((count * 4))k)
only=(untraced augtrace)
