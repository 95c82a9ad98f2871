# Reads all packets as Perfetto does, and gives a row for each thread, slice, count and thread state.
# What Perfetto would silently drop or misplace is an error.

def need(condition; what): if condition then . else error("\(what): \(tojson)") end;

def annotation($keys):
	if .elements then .elements | map(annotation($keys))
	elif .members then
		.members | map({(.key // $keys[.key_id] // error("unknown key")): annotation($keys)}) | add
	elif .bool then .bool == 1
	else .text // .number // error("no value")
	end;

def by_id: map({(.id): .text}) | add;

def resolve:
	reduce .[] as $packet ({events: []};
		need($packet.sequence == 1; "no sequence")
		| if $packet.interned then
			reduce ($packet.interned | to_entries[]) as $kind (.; .[$kind.key] += ($kind.value | by_id))
		elif $packet.track then .tracks[$packet.track.uuid] = $packet.track
		elif $packet.event then
			. as $known
			| .events += [$packet.event
				| need($known.tracks[.uuid]; "unknown track")
				| need(.name_id == null or $known.names[.name_id]; "unknown name")
				| {ts: $packet.ts, type, uuid, value, double_bits,
					category: $known.categories[.category // ""],
					name: (.name // $known.names[.name_id // ""]),
					debug: (if .members then {members} | annotation($known.keys) else {} end)}]
		else .
		end);

# Those of one track, in order. A slice without an end has a duration of -1.
def slices:
	reduce .[] as $event ({open: [], done: []};
		(.open | length) as $depth
		| if $event.type == 1 then .open += [$event + {row: "slice", $depth, dur: -1}]
		elif $event.type == 2 then
			need($depth > 0; "a stray end")
			| .done += [.open[-1] | .dur = $event.ts - .ts | .debug += $event.debug]
			| .open |= .[:-1]
		elif $event.type == 3 then .done += [$event + {row: "slice", $depth, dur: 0, instant: true}]
		else .done += [$event + {row: "count"}]
		end)
	| .done + .open | .[];

def track_rows:
	resolve
	| .tracks as $tracks
	| ($tracks[]? | (.thread // empty) + {row: "thread"}, (.process // empty) + {row: "process"}),
		(.events | group_by(.uuid) | map(sort_by(.ts) | slices) | sort_by(.ts)[]
			| $tracks[.uuid] as $track
			| ($tracks[$track.parent // .uuid] | .thread // .process) as $owner
			| . + {track: $track.name, pid: $owner.pid, tid: $owner.tid, owner: $owner.name});

def switches_follow_each_other:
	map(select(.switch)) | group_by(.cpu)
	| all(map(.switch) | map(.prev)[1:] == map(.next)[:-1]);

def state_changes:
	{"0": "R", "1": "S", "2": "D", "4": "T", "8": "t", "16": "X"} as $letters
	| (select(.switch) | {ts, tid: .switch.prev, state: $letters["\(.switch.state)"]},
			{ts, cpu, tid: .switch.next, state: "Running"}),
		(select(.waking) | {ts, tid: .waking.tid, state: "R", waker: .tid})
	| select(.tid != 0);

def state_rows:
	map(.ftrace | select(.event) | .event + {cpu}) | sort_by(.ts)
	| need(switches_follow_each_other; "a switch from a task that was not running")
	| map(state_changes) | group_by(.tid)[] | sort_by(.ts)
	| [., .[1:]] | transpose[]
	| .[0] + {row: "state", dur: (if .[1] then .[1].ts - .[0].ts else -1 end)};

[inputs] | track_rows, state_rows
