/* Two threads on different CPUs, if there are two, take turns at making numbered calls. */
#include <pthread.h>
#include <sched.h>

#include "expect.h"

#define TURNS 4000

static int batons[2][2];
static cpu_set_t allowed;

static void *run(void *is_second)
{
	int side = !!is_second, cpu = side ? CPU_SETSIZE - 1 : 0;
	cpu_set_t one = { 0 };
	char baton;

	while (!CPU_ISSET(cpu, &allowed))
		cpu += side ? -1 : 1;
	CPU_SET(cpu, &one);
	REQUIRE(!sched_setaffinity(0, sizeof(one), &one));
	for (int turn = 1 + side; turn <= TURNS; turn += 2) {
		REQUIRE(read(batons[side][0], &baton, 1) == 1);
		CALL(lseek, -1, turn, SEEK_SET);
		REQUIRE(write(batons[!side][1], &baton, 1) == 1);
	}
	return NULL;
}

int main(void)
{
	pthread_t second;

	REQUIRE(!sched_getaffinity(0, sizeof(allowed), &allowed));
	REQUIRE(!pipe(batons[0]) && !pipe(batons[1]) && write(batons[0][1], "", 1) == 1);
	REQUIRE(!pthread_create(&second, NULL, run, batons));
	run(NULL);
	return pthread_join(second, NULL);
}
