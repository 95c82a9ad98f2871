/*
 * Recordings hold these layouts and numbers, so they never change. Add to the ends of the lists,
 * and to docs/recordings.md.
 */
#include "cause_chunks.h"
#include "said.h"

#include "abi.h"
#include "describe/sites.h"
#include "names.h"
#include "recording/format.h"
#include "span_records.h"
#include "stack_chunks.h"
#include "switch_record.h"

#define AT(member, offset, size) \
	(assert_int_equal(offsetof(pinned, member), offset), \
	 assert_int_equal(sizeof(((pinned *)0)->member), size))

#define LAYOUT(name, size, ...) \
	do { \
		typedef struct name pinned; \
		assert_int_equal(sizeof(pinned), size); \
		__VA_ARGS__; \
	} while (0)

#define EACH_IS(expected, ...) \
	do { \
		static const unsigned int values[] = { __VA_ARGS__ }; \
		for (size_t i = 0; i < ARRAY_SIZE(values); i++) \
			assert_int_equal(values[i], expected); \
	} while (0)

#define NUMBERS(first, ...) EACH_IS((first) + i, __VA_ARGS__)
#define BITS(...) EACH_IS(1u << i, __VA_ARGS__)

static void layouts_are_as_released(UNUSED void **state)
{
	LAYOUT(record, 16, AT(size, 0, 4), AT(type, 4, 2), AT(flags, 6, 2), AT(time, 8, 8));
	LAYOUT(record_start, 40, AT(head, 0, 16), AT(wall_time, 16, 8), AT(utc_offset, 24, 4),
	       AT(string_limit, 28, 4), AT(native_abi, 32, 4), AT(reserved, 36, 4));
	LAYOUT(record_task, 24, AT(pid, 0, 4), AT(tid, 4, 4), AT(comm, 8, 16));
	LAYOUT(record_call, 120, AT(head, 0, 16), AT(task, 16, 24), AT(entered, 40, 8),
	       AT(args, 48, 48), AT(ret, 96, 8), AT(number, 104, 4), AT(abi, 108, 2),
	       AT(cpu, 110, 2), AT(slot, 112, 2), AT(fragments, 114, 2), AT(id, 116, 4));
	LAYOUT(record_signal, 96, AT(head, 0, 16), AT(task, 16, 24), AT(info, 40, 48),
	       AT(cpu, 88, 4), AT(sender, 92, 4));
	LAYOUT(record_exit, 48, AT(head, 0, 16), AT(task, 16, 24), AT(status, 40, 4),
	       AT(cpu, 44, 4));
	LAYOUT(record_birth, 72, AT(head, 0, 16), AT(task, 16, 24), AT(parent, 40, 24),
	       AT(forked, 64, 8));
	LAYOUT(record_tracepoint, 48, AT(head, 0, 16), AT(task, 16, 24), AT(cpu, 40, 4),
	       AT(size, 44, 4));
	LAYOUT(record_description, 24, AT(head, 0, 16), AT(key, 16, 4), AT(size, 20, 4));
	LAYOUT(record_gap, 24, AT(head, 0, 16), AT(events, 16, 8));
	LAYOUT(record_trigger, 24, AT(head, 0, 16), AT(cause, 16, 4), AT(reserved, 20, 4));
	LAYOUT(record_lost, 32, AT(head, 0, 16), AT(calls, 16, 8), AT(events, 24, 4),
	       AT(reason, 28, 4));
	LAYOUT(chunk, 16, AT(key, 0, 8), AT(size, 8, 4), AT(kind, 12, 1), AT(phase, 13, 1),
	       AT(flags, 14, 2));
	LAYOUT(new_image, 32, AT(filename, 0, 8), AT(argv, 8, 8), AT(envp, 16, 8), AT(abi, 24, 8));
	LAYOUT(fd_info, 16, AT(kind, 0, 2), AT(flags, 2, 2), AT(magic, 4, 4), AT(inode, 8, 8));
	LAYOUT(fd_socket, 72, AT(protocol_name, 0, 16), AT(family, 16, 2), AT(type, 18, 2),
	       AT(protocol, 20, 2), AT(local_port, 22, 2), AT(peer_port, 24, 2),
	       AT(peer_name_size, 26, 2), AT(netlink_port, 28, 4), AT(local, 32, 16),
	       AT(peer, 48, 16), AT(peer_inode, 64, 8));
	LAYOUT(record_switch, 48, AT(head, 0, 16), AT(task, 16, 24), AT(cpu, 40, 4),
	       AT(priority, 44, 2), AT(state, 46, 2));
	LAYOUT(wake_up, 88, AT(time, 0, 8), AT(waker, 8, 80));
	LAYOUT(waker, 80, AT(interrupted, 0, 8), AT(function, 8, 8), AT(pid, 16, 4), AT(tid, 20, 4),
	       AT(kind, 24, 1), AT(has_irq, 25, 1), AT(softirq, 26, 2), AT(irq, 28, 4),
	       AT(name, 32, 48));
	LAYOUT(why_sleep, 112, AT(began, 0, 8), AT(woken, 8, 8), AT(resumed, 16, 8),
	       AT(activity, 24, 4), AT(reserved, 28, 4), AT(waker, 32, 80));
	LAYOUT(why_totals, 40, AT(spent, 0, 32), AT(sleeps, 32, 4), AT(preemptions, 36, 4));
	LAYOUT(why_chunk, 152, AT(totals, 0, 40), AT(longest, 40, 112));
	LAYOUT(kernel_frame, 8, AT(offset, 0, 4), AT(symbol_size, 4, 1), AT(module_size, 5, 1),
	       AT(is_cut, 6, 1), AT(reserved, 7, 1));
	LAYOUT(user_stack, 8, AT(end, 0, 4), AT(reserved, 4, 4));
	LAYOUT(user_frame, 40, AT(address, 0, 8), AT(offset, 8, 8), AT(object_offset, 16, 8),
	       AT(line, 24, 4), AT(flags, 28, 4), AT(symbol_size, 32, 2), AT(object_size, 34, 2),
	       AT(file_size, 36, 2), AT(reserved, 38, 2));
	LAYOUT(file_header, 16, AT(magic, 0, 8), AT(version, 8, 4), AT(checksum, 12, 4));
	LAYOUT(record_counts, 24, AT(calls, 0, 8), AT(others, 8, 8), AT(essentials, 16, 8));
	LAYOUT(block_header, 48, AT(marker, 0, 4), AT(kind, 4, 4), AT(stored_size, 8, 4),
	       AT(packed_size, 12, 4), AT(before, 16, 24), AT(stored_checksum, 40, 4),
	       AT(checksum, 44, 4));
	LAYOUT(checks, 128, AT(granted, 0, 8), AT(lacking, 8, 4), AT(landlock_refused, 12, 4),
	       AT(message, 16, 112));
	LAYOUT(cause_item, 4, AT(key, 0, 2), AT(size, 2, 2));
	LAYOUT(wait_for, 72, AT(waiter, 0, 24), AT(holder, 24, 24), AT(call, 48, 24));
	LAYOUT(operation, 32, AT(user_data, 0, 8), AT(request, 8, 8), AT(ring, 16, 8),
	       AT(completion_flags, 24, 4), AT(flags, 28, 1), AT(is_direct, 29, 1),
	       AT(was_submitted, 30, 1), AT(is_last, 31, 1));
	LAYOUT(disk_request, 64, AT(queued, 0, 8), AT(issued, 8, 8), AT(completed, 16, 8),
	       AT(bytes, 24, 4), AT(operation, 28, 2), AT(flags, 30, 2), AT(device, 32, 32));
	LAYOUT(record_disk, 112, AT(head, 0, 16), AT(task, 16, 24), AT(commit, 40, 8),
	       AT(request, 48, 64));
	LAYOUT(record_process, 40, AT(head, 0, 16), AT(task, 16, 24));
	LAYOUT(graph_header, 8, AT(count, 0, 4), AT(omitted, 4, 4));
	LAYOUT(graph_call, 40, AT(address, 0, 8), AT(began, 8, 8), AT(ended, 16, 8),
	       AT(result, 24, 8), AT(caller, 32, 2), AT(depth, 34, 1), AT(result_kind, 35, 1),
	       AT(name_size, 36, 4));
	LAYOUT(generic_family, 20, AT(id, 0, 2), AT(header_size, 2, 2), AT(name, 4, 16));
	LAYOUT(augtrace_piece, 24, AT(address, 0, 8), AT(length, 8, 8), AT(size, 16, 2),
	       AT(site, 18, 2), AT(augmenter, 20, 1), AT(kind, 21, 1), AT(is_late, 22, 1),
	       AT(overflowed, 23, 1));
}

static void numbers_are_as_released(UNUSED void **state)
{
	NUMBERS(1, RECORD_START, RECORD_CALL, RECORD_UNFINISHED, RECORD_FRAGMENT, RECORD_SIGNAL,
		RECORD_EXIT, RECORD_LOST, RECORD_TRACEPOINT, RECORD_AUGMENTER, RECORD_SYSCALLS,
		RECORD_FORMAT, RECORD_TALLY, RECORD_INTERVAL, RECORD_MAPPING, RECORD_THREAD,
		RECORD_SWITCH, RECORD_GAP, RECORD_TRIGGER, RECORD_BIRTH, RECORD_STOP,
		RECORD_OPERATION, RECORD_SUBMISSION, RECORD_FAULT, RECORD_KERNEL_GRAPH, RECORD_DISK,
		RECORD_PROCESS);
	NUMBERS(0, FAULT_ADDRESS, FAULT_OFFSET, FAULT_FLAGS);
	BITS(FAULT_MAJOR, FAULT_IN_KERNEL, FAULT_MAPPING_KNOWN, FAULT_HAS_STACK);
	BITS(DISK_OF_JOURNAL, DISK_COMMIT_AWAITED, DISK_FOREIGN, DISK_LIST_CUT);
	NUMBERS(0, RETURNS_UNKNOWN, RETURNS_NOTHING, RETURNS_BYTE, RETURNS_INT, RETURNS_LONG,
		RETURNS_POINTER);
	BITS(START_PARTIAL, START_TRIGGERED, START_RECORDS_FAULTS, START_EXPLAINS,
	     START_SEES_CAPABILITIES, START_WHOLE_MACHINE, START_HAS_GRAPHS);
	BITS(HOLDERS_CHECKED_LATER, HOLDERS_DEADLOCKED, HOLDERS_CUT);
	BITS(CALL_ENTRY_UNSEEN, CALL_FIRST, CALL_EXIT_UNSEEN, CALL_TRAPPED, CALL_ARGS_UNKNOWN,
	     CALL_IN_PIECES, CALL_CONTINUED, CALL_OVERSIZED, CALL_TALLIED, CALL_WATCHED,
	     CALL_ANSWERED, CALL_HELD, CALL_NEGATIVE_VALUE, CALL_DETACHED, CALL_INJECTED,
	     CALL_RECORDS);
	BITS(INJECTED_RESULT, INJECTED_DELAY, INJECTED_SIGNAL);
	BITS(SIGNAL_IGNORED, SIGNAL_OTHER_NAMESPACE, SIGNAL_STOPS);
	BITS(EXIT_SUPERSEDED, EXIT_STATUS_UNKNOWN, EXIT_ENDS_PROCESS);
	NUMBERS(0, TRIGGER_REQUEST, TRIGGER_ERRNO, TRIGGER_DURATION, TRIGGER_CALL, TRIGGER_SIGNAL);
	NUMBERS(0, LOSS_RING, LOSS_QUEUE, LOSS_SKIPPED, LOSS_THREADS, LOSS_DAMAGED, LOSS_CUT);
	NUMBERS(1, CHUNK_MEMORY, CHUNK_FD, CHUNK_COUNT, CHUNK_IMAGE, CHUNK_AUGMENTED, CHUNK_WHY,
		CHUNK_KERNEL_STACK, CHUNK_KERNEL_NAME, CHUNK_USER_REGISTERS, CHUNK_USER_FRAMES,
		CHUNK_SIGNAL_MASK, CHUNK_FAULT, CHUNK_PID, CHUNK_GENERIC_FAMILIES, CHUNK_INTERFACE,
		CHUNK_INJECTED, CHUNK_CHECKS, CHUNK_CALLER, CHUNK_CAUSE, CHUNK_HOLDERS,
		CHUNK_OPERATION, CHUNK_DISK, CHUNK_RAW_GRAPH, CHUNK_GRAPH);
	NUMBERS(0, PHASE_ENTRY, PHASE_EXIT, PHASE_LATE, PHASE_IMAGE, PHASE_STACK);
	assert_true(OWN_DIRECTORY_ARGUMENT == -100 && OWN_DIRECTORY == -101 &&
		    OWN_PROGRAM == -102 && OWN_LOADER == -103 && OWN_GIVEN_FILE == -104);
	NUMBERS(1, FD_PATH, FD_PSEUDO, FD_SOCKET);
	BITS(FD_DELETED, FD_CUT);
	BITS(SWITCH_ARRIVES, SWITCH_IO_WAIT);
	BITS(LEAVES_ASLEEP, LEAVES_UNINTERRUPTIBLE, LEAVES_STOPPED, LEAVES_TRACED, LEAVES_DEAD);
	NUMBERS(0, ACTIVITY_RUNNING, ACTIVITY_RUNQUEUE, ACTIVITY_SLEEP, ACTIVITY_IO_WAIT);
	NUMBERS(0, WAKER_UNKNOWN, WAKER_TASK, WAKER_IRQ, WAKER_VECTOR, WAKER_SOFTIRQ, WAKER_TIMER);
	NUMBERS(0, STACK_OF_SLEEP, STACK_OF_WAKER);
	NUMBERS(0, CONDITION_UNKNOWN, CONDITION_RUNNING, CONDITION_BLOCKED, CONDITION_STOPPED,
		CONDITION_TRACED, CONDITION_ZOMBIE);
	NUMBERS(0, STACK_COMPLETE, STACK_CUT_AT_DEPTH, STACK_CUT_AT_COPY, STACK_CUT_AT_UNWIND);
	BITS(FRAME_BY_POINTER, FRAME_INLINED);
	NUMBERS(1, BLOCK_RECORDS, BLOCK_END);
	NUMBERS(0, AUGTRACE_STRING, AUGTRACE_BYTES, AUGTRACE_ONE, AUGTRACE_ARRAY,
		AUGTRACE_UNREADABLE, AUGTRACE_ADDRESS_ONLY, AUGTRACE_RETRY);
	NUMBERS(0, ABI_X86_64, ABI_I386, ABI_ARM64, ABI_ARM);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(layouts_are_as_released),
		cmocka_unit_test(numbers_are_as_released),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
