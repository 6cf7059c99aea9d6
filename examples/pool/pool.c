/* Job i is dealt to lane i modulo the thread count, so it tends to find its memory in the same cache every frame.
 * A thread that has emptied its own lane takes from the others, so nobody waits for a sleeper to wake. */
#define _POSIX_C_SOURCE 200809L
#include "pool/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

/* Waking a thread takes about as long as a job, so workers stay awake for the gaps within a frame. */
static const double SPIN_MS = 0.3;

enum { SPINS_BETWEEN_YIELDS = 256, CACHE_LINE = 64 };

typedef struct lane {
    char apart[2 * CACHE_LINE];
    atomic_uint untaken;
    uint32_t dealt;
    job_pool *pool;
    pthread_t thread;
} lane;

struct job_pool {
    /* Read only by a thread that has taken a job, so while they cannot change. */
    cullis_job *job;
    void *context;

    uint32_t thread_count, started;
    atomic_uint round, sleepers;
    atomic_bool closing;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    atomic_uint unfinished;
    lane lanes[POOL_MAX_THREADS];
};

/* Returns whether it gave up the processor, which another thread may need if there are more threads than cores. */
static bool relax(uint32_t spins)
{
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#endif
    return spins % SPINS_BETWEEN_YIELDS == 0 && sched_yield() == 0;
}

static void take_jobs(job_pool *pool, uint32_t own_lane)
{
    for (uint32_t step = 0; step < pool->thread_count; step++) {
        uint32_t index = (own_lane + step) % pool->thread_count;
        lane *from = &pool->lanes[index];
        for (unsigned untaken = atomic_load(&from->untaken); untaken; untaken = atomic_load(&from->untaken)) {
            if (atomic_compare_exchange_weak(&from->untaken, &untaken, untaken - 1)) {
                pool->job(pool->context, index + (from->dealt - untaken) * pool->thread_count);
                atomic_fetch_sub(&pool->unfinished, 1);
            }
        }
    }
}

static void await_round_after(job_pool *pool, unsigned seen)
{
    double deadline = clock_ms() + SPIN_MS;
    for (uint32_t spins = 1; atomic_load(&pool->round) == seen; spins++) {
        if (!relax(spins) || clock_ms() < deadline)
            continue;
        pthread_mutex_lock(&pool->mutex);
        atomic_fetch_add(&pool->sleepers, 1);
        while (atomic_load(&pool->round) == seen)
            pthread_cond_wait(&pool->wake, &pool->mutex);
        atomic_fetch_sub(&pool->sleepers, 1);
        pthread_mutex_unlock(&pool->mutex);
    }
}

static void start_round(job_pool *pool)
{
    atomic_fetch_add(&pool->round, 1);
    if (atomic_load(&pool->sleepers)) {
        pthread_mutex_lock(&pool->mutex);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->mutex);
    }
}

static void *work(void *argument)
{
    lane *own = argument;
    job_pool *pool = own->pool;
    for (;;) {
        unsigned seen = atomic_load(&pool->round);
        if (atomic_load(&pool->closing))
            return NULL;
        take_jobs(pool, (uint32_t)(own - pool->lanes));
        await_round_after(pool, seen);
    }
}

static void run(void *user, cullis_job *job, void *context, uint32_t count)
{
    job_pool *pool = user;
    pool->job = job;
    pool->context = context;
    atomic_store(&pool->unfinished, count);
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        pool->lanes[i].dealt = count / pool->thread_count + (i < count % pool->thread_count);
        atomic_store(&pool->lanes[i].untaken, pool->lanes[i].dealt);
    }
    start_round(pool);
    take_jobs(pool, 0);
    for (uint32_t spins = 1; atomic_load(&pool->unfinished); spins++)
        relax(spins);
}

job_pool *pool_create(uint32_t thread_count)
{
    if (thread_count < 1 || thread_count > POOL_MAX_THREADS)
        return NULL;
    job_pool *pool = allocate_array(1, sizeof *pool);
    pool->thread_count = thread_count;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wake, NULL);
    for (pool->started = 1; pool->started < thread_count; pool->started++) {
        lane *own = &pool->lanes[pool->started];
        own->pool = pool;
        if (pthread_create(&own->thread, NULL, work, own) != 0) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(job_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    start_round(pool);
    for (uint32_t i = 1; i < pool->started; i++)
        pthread_join(pool->lanes[i].thread, NULL);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

cullis_jobs pool_jobs(job_pool *pool)
{
    return (cullis_jobs){.run = run, .user = pool, .thread_count = pool->thread_count};
}
