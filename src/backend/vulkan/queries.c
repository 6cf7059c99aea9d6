/* Occlusion queries. Their results are copied twice: to the GPU's own memory for conditions, where a read from the
 * CPU's would stall each draw, and to the CPU's for polling. */
#include "backend/vulkan/backend.h"
#include "base/maths.h"

enum { VISIBLE = 1 };

cullis_result cullis_vulkan_create_queries(void *self, uint32_t capacity, cullis_handle *pool)
{
    vulkan_backend *backend = self;
    vulkan_pool *made = NULL;
    VkDeviceSize size = (VkDeviceSize)capacity * sizeof(uint32_t);
    cullis_result result = cullis_vulkan_create_pool(backend, VK_QUERY_TYPE_OCCLUSION, capacity, &made);
    if (result == CULLIS_OK)
        result = cullis_vulkan_allocate(backend, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, GPU_TO_CPU, &made->results);
    if (result == CULLIS_OK && backend->host.features.conditional_rendering)
        result = cullis_vulkan_allocate(
            backend, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT, GPU_ONLY,
            &made->conditions);
    if (result == CULLIS_OK)
        *pool = handle_from_pointer(made);
    else
        cullis_vulkan_destroy_pool(self, handle_from_pointer(made));
    return result;
}

/* The results are preset, so that those which a lost device never writes count as visible. */
void cullis_vulkan_reset_queries(void *self, void *commands, cullis_handle pool, uint32_t count)
{
    const vulkan_backend *backend = self;
    vulkan_pool *own = pointer_from_handle(pool);
    uint32_t *results = own->results.block.mapped;
    count = MIN(count, own->capacity);
    for (uint32_t i = 0; i < count; i++)
        results[i] = VISIBLE;
    own->written = 0;
    if (count)
        backend->vk.CmdResetQueryPool(commands, own->queries, 0, count);
}

cullis_result cullis_vulkan_run_queries(void *self, void *commands, const cullis_proxy_pass *pass)
{
    const vulkan_backend *backend = self;
    const vulkan_calls *vk = &backend->vk;
    vulkan_pool *pool = pointer_from_handle(pass->pool);
    if (pass->query_count == 0)
        return CULLIS_OK;
    if (pass->query_count > pool->capacity)
        return cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT, "query_count is more than the pool holds");
    if (!pass->host_pass)
        return cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT, "host_pass is 0");
    cullis_vulkan_bind_proxies(backend, commands, pass);
    for (uint32_t i = 0; i < pass->query_count; i++) {
        uint32_t first = pass->first_proxy[i];
        vk->CmdBeginQuery(commands, pool->queries, i, 0);
        vk->CmdDraw(commands, CULLIS_PROXY_VERTICES, pass->first_proxy[i + 1] - first, 0, first);
        vk->CmdEndQuery(commands, pool->queries, i);
    }
    pool->written = pass->query_count;
    pool->used_in = backend->frame;
    return CULLIS_OK;
}

/* It is the GPU that waits, and only for queries that were run: it would wait for any other for ever. */
void cullis_vulkan_resolve_queries(void *self, void *commands, cullis_handle pool, uint32_t count)
{
    const vulkan_backend *backend = self;
    vulkan_pool *own = pointer_from_handle(pool);
    own->written = MIN(own->written, count);
    if (own->written == 0)
        return;
    barrier_side readers = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT};
    if (own->conditions.buffer) {
        backend->vk.CmdCopyQueryPoolResults(commands, own->queries, 0, own->written, own->conditions.buffer, 0,
                                            sizeof(uint32_t), VK_QUERY_RESULT_WAIT_BIT);
        readers.stages |= VK_PIPELINE_STAGE_CONDITIONAL_RENDERING_BIT_EXT;
        readers.access |= VK_ACCESS_CONDITIONAL_RENDERING_READ_BIT_EXT;
    }
    backend->vk.CmdCopyQueryPoolResults(commands, own->queries, 0, own->written, own->results.buffer, 0,
                                        sizeof(uint32_t), VK_QUERY_RESULT_WAIT_BIT);
    barrier(backend, commands, (barrier_side){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT}, readers);
    own->used_in = backend->frame;
}

/* Asking the pool would be no sooner: until the GPU has run the reset, it gives the results of its last use. */
bool cullis_vulkan_poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples)
{
    const vulkan_pool *own = pointer_from_handle(pool);
    const uint32_t *results = own->results.block.mapped;
    if (own->written && !frame_is_over(self, own->used_in))
        return false;
    for (uint32_t i = 0; i < count; i++)
        samples[i] = i < own->written ? results[i] : VISIBLE;
    return true;
}

/* A query that was not run gets a condition that holds, so that ending one needs no state that threads would share. */
void cullis_vulkan_begin_condition(void *self, void *commands, cullis_handle pool, uint32_t query)
{
    const vulkan_backend *backend = self;
    const vulkan_pool *own = pointer_from_handle(pool);
    bool was_run = query < own->written;
    const VkConditionalRenderingBeginInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_CONDITIONAL_RENDERING_BEGIN_INFO_EXT,
        .buffer = was_run ? own->conditions.buffer : backend->numbers.buffer,
        .offset = was_run ? query * sizeof(uint32_t) : greatest_number_at(backend)};
    if (backend->host.features.conditional_rendering)
        backend->vk.CmdBeginConditionalRenderingEXT(commands, &info);
}

void cullis_vulkan_end_condition(void *self, void *commands)
{
    const vulkan_backend *backend = self;
    if (backend->host.features.conditional_rendering)
        backend->vk.CmdEndConditionalRenderingEXT(commands);
}
