#include "gl/late_results.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_POOLS = 64 };

typedef struct late_pool {
    cullis_handle handle;
    uint32_t polls; /* since its queries were run: a view makes one in each frame */
} late_pool;

static struct {
    const cullis_backend_calls *real;
    cullis_backend_calls calls;
    uint32_t frames;
    late_pool pools[MAX_POOLS];
} late;

static late_pool *find_pool(cullis_handle handle)
{
    for (late_pool *pool = late.pools; pool < late.pools + MAX_POOLS; pool++)
        if (pool->handle == handle)
            return pool;
    abort();
}

static cullis_result create_queries(void *self, uint32_t capacity, cullis_handle *pool)
{
    cullis_result result = late.real->create_queries(self, capacity, pool);
    if (result == CULLIS_OK)
        find_pool(0)->handle = *pool;
    return result;
}

static void destroy_queries(void *self, cullis_handle pool)
{
    find_pool(pool)->handle = 0;
    late.real->destroy_queries(self, pool);
}

static cullis_result run_queries(void *self, void *commands, const cullis_proxy_pass *pass)
{
    find_pool(pass->pool)->polls = 0;
    return late.real->run_queries(self, commands, pass);
}

static bool poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples)
{
    return ++find_pool(pool)->polls >= late.frames && late.real->poll_queries(self, pool, count, samples);
}

void delay_results(cullis_backend *backend, uint32_t frames)
{
    late.frames = frames;
    if (backend->calls == &late.calls)
        return;
    late.real = backend->calls;
    late.calls = *late.real;
    late.calls.create_queries = create_queries;
    late.calls.destroy_queries = destroy_queries;
    late.calls.run_queries = run_queries;
    late.calls.poll_queries = poll_queries;
    memset(late.pools, 0, sizeof late.pools);
    backend->calls = &late.calls;
}
