/*
 * Another thread does the reading, and is left behind if it sleeps for too long. The kernel ends
 * such a sleep when augtrace exits.
 */
#include "target/peek.h"

#include <errno.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/thread.h"
#include "target/pages.h"
#include "target/privileges.h"
#include "target/proc.h"

#define READERS_MAX 32
#define CHECK_INTERVAL (10 * MILLISECOND)
/* Time in which a reader only waits for a CPU does not count. */
#define CHECKS_ASLEEP_MAX 10

struct question {
	pid_t tid;
	/* NULL for memory. */
	const char *name;
	u64 address;
	size_t size;
};

struct reading_thread {
	_Atomic pid_t own_tid;
	sem_t asked, answered;
	/* The process for which it was left behind, or 0. */
	pid_t stuck_on;
	struct question question;
	void *answer;
	size_t size;
	int error;
};

/* Each thread that asks has its own. They outlive it. */
static _Thread_local struct reading_thread *readers;
static _Thread_local size_t reader_count;
static _Atomic int proc = -1;

static void *answer_questions(void *argument)
{
	struct reading_thread *reader = argument;
	const struct question *question = &reader->question;

	reader->own_tid = gettid();
	thread_favour(0);
	privileges_raise();
	while (!TEMP_FAILURE_RETRY(sem_wait(&reader->asked))) {
		errno = 0;
		if (question->name) {
			reader->answer = read_text_at(proc, "%d/task/%d/%s", question->tid,
						      question->tid, question->name);
		} else {
			reader->answer = must_calloc(1, question->size + 1);
			reader->size = pages_read(proc, question->tid, reader->answer,
						  question->size, question->address);
		}
		reader->error = errno;
		sem_post(&reader->answered);
	}
	return NULL;
}

/* The status file takes none of the locks. */
static pid_t process_of(pid_t tid)
{
	char *status = read_text_at(proc, "%d/status", tid);
	pid_t pid = status ? (pid_t)proc_status_number(status, "Tgid") : tid;

	free(status);
	return pid;
}

/* One lock guards a process's memory, and another the rest. */
static bool is_about_memory(const struct question *question)
{
	return !question->name || !strcmp(question->name, "maps");
}

/* NULL if there is none, or if the question would get one more stuck. */
static struct reading_thread *reader_for(const struct question *question)
{
	struct reading_thread *idle = NULL, *reader;

	readers = readers ?: must_calloc(READERS_MAX, sizeof(*readers));
	for (reader = readers; reader < readers + reader_count; reader++) {
		if (reader->stuck_on && !sem_trywait(&reader->answered)) {
			free(reader->answer);
			reader->stuck_on = 0;
		}
		if (!reader->stuck_on)
			idle = reader;
		else if (is_about_memory(&reader->question) == is_about_memory(question) &&
			 reader->stuck_on == process_of(question->tid))
			return NULL;
	}
	if (proc < 0)
		proc = proc_open();
	if (idle || reader_count == READERS_MAX || proc < 0)
		return idle;
	sem_init(&reader->asked, 0, 0);
	sem_init(&reader->answered, 0, 0);
	if (!thread_start_detached(answer_questions, reader))
		return NULL;
	reader_count++;
	return reader;
}

static bool is_asleep(const struct reading_thread *reader)
{
	char folder[sizeof("4294967295")];

	snprintf(folder, sizeof(folder), "%u", reader->own_tid);
	return reader->own_tid && proc_state(proc, folder) != 'R';
}

/* Returns the reader that has the answer, or NULL. Either way it sets errno. */
static const struct reading_thread *ask(struct question question)
{
	struct reading_thread *reader = reader_for(&question);

	if (reader) {
		reader->question = question;
		sem_post(&reader->asked);
		for (int asleep = 0; asleep < CHECKS_ASLEEP_MAX;) {
			struct timespec until =
				timespec_of(clock_ns(CLOCK_MONOTONIC) + CHECK_INTERVAL);

			if (!sem_clockwait(&reader->answered, CLOCK_MONOTONIC, &until)) {
				errno = reader->error;
				return reader;
			}
			asleep += is_asleep(reader);
		}
		reader->stuck_on = process_of(question.tid);
	}
	errno = EAGAIN;
	return NULL;
}

size_t peek_memory(pid_t tid, void *to, size_t size, u64 address)
{
	const struct reading_thread *reader = ask((struct question){ tid, NULL, address, size });

	if (!reader)
		return 0;
	memcpy(to, reader->answer, reader->size);
	free(reader->answer);
	return reader->size;
}

char *peek_text(pid_t tid, const char *name)
{
	const struct reading_thread *reader = ask((struct question){ .tid = tid, .name = name });

	return reader ? reader->answer : NULL;
}
