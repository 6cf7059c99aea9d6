/* A small job system behind cullis_jobs, for jobs that last tens of microseconds. */
#ifndef EXAMPLES_POOL_H
#define EXAMPLES_POOL_H

#include <cullis/base.h>

#define POOL_MAX_THREADS 64

typedef struct job_pool job_pool;

/* `thread_count` includes the caller's thread, which takes jobs too. Null if a thread cannot be started. */
job_pool *pool_create(uint32_t thread_count);
void pool_destroy(job_pool *pool);

/* One thread at a time may run jobs. */
cullis_jobs pool_jobs(job_pool *pool);

#endif
