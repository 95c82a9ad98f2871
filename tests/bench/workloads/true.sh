# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# The tracer's start and exit.

title=true
command=(true)
long=false
