/* A job hook that gives each job a fresh thread, so that nothing but their start and end orders the jobs. */
#ifndef CULLIS_TESTS_JOB_THREADS_H
#define CULLIS_TESTS_JOB_THREADS_H

#include <pthread.h>

#include "cullis/base.h"
#include "support/check.h"

typedef struct job_thread {
    pthread_t thread;
    cullis_job *job;
    void *context;
    uint32_t index;
} job_thread;

static inline void *run_one_job(void *argument)
{
    const job_thread *own = argument;
    own->job(own->context, own->index);
    return NULL;
}

static inline void run_on_threads(void *user UNUSED, cullis_job *job, void *context, uint32_t count)
{
    job_thread threads[16];
    assert_true(count <= COUNT_OF(threads));
    for (uint32_t i = 0; i < count; i++) {
        threads[i] = (job_thread){.job = job, .context = context, .index = i};
        assert_ok(pthread_create(&threads[i].thread, NULL, run_one_job, &threads[i]));
    }
    for (uint32_t i = 0; i < count; i++)
        assert_ok(pthread_join(threads[i].thread, NULL));
}

#endif
