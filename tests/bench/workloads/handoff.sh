# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# The worst case of --why: every other call sleeps, and so has two kernel stacks and a waker.

count=$(scaled 20000)
title="two processes pass a byte to and fro $count times"
command=("$programs/handoff" "$count")
