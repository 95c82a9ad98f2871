# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# What an augmenter adds to a call that the kernel answers at once.

count=$(scaled 1000000)
title="$count ioctls with a struct"
command=("$programs/ioctls" "$count")
augmenter=$here/workloads/ioctl_struct.bpf.c
