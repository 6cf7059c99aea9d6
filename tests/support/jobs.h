/* Job hooks that run everything on the caller's thread, in a chosen order. */
#ifndef CULLIS_TESTS_JOBS_H
#define CULLIS_TESTS_JOBS_H

#include "cullis/base.h"

/* `user` is null, or points to a uint32_t that counts the jobs. */
static inline void run_backward(void *user, cullis_job *job, void *context, uint32_t count)
{
    if (user)
        *(uint32_t *)user += count;
    while (count--)
        job(context, count);
}

static inline void run_evens_first(void *user, cullis_job *job, void *context, uint32_t count)
{
    (void)user;
    for (uint32_t first = 0; first < 2; first++)
        for (uint32_t i = first; i < count; i += 2)
            job(context, i);
}

#endif
