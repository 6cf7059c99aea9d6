#define _POSIX_C_SOURCE 200809L
#include <stdatomic.h>
#include <time.h>

#include "pool/pool.h"
#include "support/check.h"

enum { MOST_JOBS = 37, ROUNDS = 3000 };

static void count_call(void *context, uint32_t index)
{
    ((uint32_t *)context)[index]++;
}

static void each_job_runs_once(void **state)
{
    (void)state;
    for (uint32_t threads = 1; threads <= 5; threads++) {
        job_pool *pool = pool_create(threads);
        assert_non_null(pool);
        cullis_jobs jobs = pool_jobs(pool);
        assert_int_equal(jobs.thread_count, threads);
        for (uint32_t round = 0; round < ROUNDS; round++) {
            uint32_t calls[MOST_JOBS] = {0}, count = round % (MOST_JOBS + 1);
            jobs.run(jobs.user, count_call, calls, count);
            for (uint32_t i = 0; i < MOST_JOBS; i++)
                assert_int_equal(calls[i], i < count);
        }
        pool_destroy(pool);
    }
}

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

/* Ends only once three threads are in it together. */
static void meet(void *context, uint32_t index)
{
    (void)index;
    atomic_fetch_add((atomic_int *)context, 1);
    while (atomic_load((atomic_int *)context) < 3)
        nap();
}

static void sleeping_workers_wake(void **state)
{
    (void)state;
    job_pool *pool = pool_create(3);
    cullis_jobs jobs = pool_jobs(pool);
    for (int round = 0; round < 5; round++) {
        atomic_int arrived = 0;
        nap();
        jobs.run(jobs.user, meet, &arrived, 3);
        assert_int_equal(atomic_load(&arrived), 3);
    }
    pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_job_runs_once), cmocka_unit_test(sleeping_workers_wake)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
