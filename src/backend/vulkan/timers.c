/* Timestamps, for the `statistics` setting. */
#include "backend/vulkan/backend.h"

/* In a multiview render pass a timestamp takes a query for each view, and the first of them has the time. */
enum { QUERIES_A_TIMER = 32 };

cullis_result cullis_vulkan_create_timers(void *self, uint32_t capacity, cullis_handle *pool)
{
    vulkan_backend *backend = self;
    if (capacity > UINT32_MAX / QUERIES_A_TIMER)
        return cullis_fail(&backend->host.hooks, CULLIS_ERROR_LIMIT, "capacity is more timers than a pool holds");
    vulkan_pool *made = NULL;
    cullis_result result =
        cullis_vulkan_create_pool(backend, VK_QUERY_TYPE_TIMESTAMP, capacity * QUERIES_A_TIMER, &made);
    if (result == CULLIS_OK)
        *pool = handle_from_pointer(made);
    return result;
}

void cullis_vulkan_reset_timers(void *self, void *commands, cullis_handle pool, uint32_t count)
{
    const vulkan_backend *backend = self;
    vulkan_pool *own = pointer_from_handle(pool);
    own->written = 0;
    if (count)
        backend->vk.CmdResetQueryPool(commands, own->queries, 0, count * QUERIES_A_TIMER);
}

void cullis_vulkan_write_timer(void *self, void *commands, cullis_handle pool, uint32_t timer)
{
    const vulkan_backend *backend = self;
    vulkan_pool *own = pointer_from_handle(pool);
    backend->vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, own->queries,
                                  timer * QUERIES_A_TIMER);
    own->written = timer + 1;
    own->used_in = backend->frame;
}

/* Times count from the first, which holds even if the clock has wrapped between them. */
bool cullis_vulkan_poll_timers(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds)
{
    const vulkan_backend *backend = self;
    const vulkan_pool *own = pointer_from_handle(pool);
    if (own->written < count || !frame_is_over(backend, own->used_in))
        return false;
    uint64_t first = 0, valid_bits = UINT64_MAX >> (64 - backend->host.timestamp_bits);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t ticks = 0;
        if (backend->vk.GetQueryPoolResults(backend->host.device, own->queries, i * QUERIES_A_TIMER, 1, sizeof ticks,
                                            &ticks, sizeof ticks, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
            return false;
        first = i ? first : ticks;
        uint64_t elapsed = (ticks - first) & valid_bits;
        /* Timestamps need not be written in order. */
        nanoseconds[i] = elapsed > valid_bits / 2 ? 0 : (uint64_t)((double)elapsed * backend->timestamp_period);
    }
    return true;
}
