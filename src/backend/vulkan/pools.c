/* What pools of queries and of timers share. One that is destroyed lasts until its frame is over. */
#include "backend/vulkan/backend.h"

cullis_result cullis_vulkan_create_pool(vulkan_backend *backend, VkQueryType type, uint32_t capacity,
                                        vulkan_pool **pool)
{
    const cullis_vulkan_desc *host = &backend->host;
    vulkan_pool *made = cullis_allocate(&host->hooks, 1, sizeof *made);
    if (!made)
        return CULLIS_ERROR_MEMORY;
    *made = (vulkan_pool){.capacity = capacity};
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = type, .queryCount = capacity ? capacity : 1};
    VkResult outcome = backend->vk.CreateQueryPool(host->device, &info, host->allocation_callbacks, &made->queries);
    if (outcome == VK_SUCCESS)
        *pool = made;
    else
        cullis_free(&host->hooks, made, 1, sizeof *made);
    return check(backend, outcome, "Vulkan could not create a query pool");
}

void cullis_vulkan_destroy_pool(void *self, cullis_handle pool)
{
    vulkan_backend *backend = self;
    vulkan_pool *destroyed = pointer_from_handle(pool);
    if (!destroyed)
        return;
    destroyed->used_in = backend->frame;
    destroyed->next_destroyed = backend->destroyed_pools;
    backend->destroyed_pools = destroyed;
}

void cullis_vulkan_sweep_pools(vulkan_backend *backend)
{
    const cullis_vulkan_desc *host = &backend->host;
    for (vulkan_pool **link = &backend->destroyed_pools; *link;) {
        vulkan_pool *pool = *link;
        if (!frame_is_over(backend, pool->used_in)) {
            link = &pool->next_destroyed;
            continue;
        }
        *link = pool->next_destroyed;
        backend->vk.DestroyQueryPool(host->device, pool->queries, host->allocation_callbacks);
        cullis_vulkan_free(backend, &pool->results);
        cullis_vulkan_free(backend, &pool->conditions);
        cullis_free(&host->hooks, pool, 1, sizeof *pool);
    }
}
