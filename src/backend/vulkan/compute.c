/* Runs compute shaders, with a barrier before each and one after the last. */
#include "backend/vulkan/backend.h"
#include "base/maths.h"

/* The host may read the lists and the pyramid in any stage, and may have written the depth in several. */
static const barrier_side EARLIER_WORK = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT};
static const barrier_side LAST_DISPATCH = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                                           VK_ACCESS_SHADER_WRITE_BIT};
static const barrier_side NEXT_DISPATCH = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                                           VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT |
                                               VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
/* A shader may write to an upload, which the CPU will write again. */
static const barrier_side LATER_WORK = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_WRITE_BIT};

/* False if a buffer is not one of the backend's. Bindings that a shader does not use may hold anything. */
static bool write_set(const vulkan_backend *backend, const cullis_dispatch *dispatch, VkDescriptorSet set)
{
    VkDescriptorBufferInfo buffers[BINDING_COUNT] = {
        [UNIFORMS_BINDING] = {FROM_HANDLE(VkBuffer, dispatch->uniforms), 0, dispatch->uniforms_size}};
    for (uint32_t i = 0; i < CULLIS_DISPATCH_BUFFERS; i++) {
        const lent_buffer *found = cullis_vulkan_find_buffer(backend, dispatch->buffers[i]);
        if (found)
            buffers[i] = (VkDescriptorBufferInfo){found->own.buffer, 0,
                                                  MIN(found->own.size, backend->table.capabilities.max_storage)};
        else if (dispatch->buffers[i])
            return false;
    }
    const VkDescriptorImageInfo depth = {backend->depth_sampler, FROM_HANDLE(VkImageView, dispatch->depth),
                                         backend->host.depth_layout};
    VkWriteDescriptorSet writes[BINDING_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < BINDING_COUNT; i++)
        if (buffers[i].buffer || (i == DEPTH_BINDING && dispatch->depth))
            writes[count++] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                     .dstSet = set,
                                                     .dstBinding = i,
                                                     .descriptorCount = 1,
                                                     .descriptorType = binding_type(i),
                                                     .pImageInfo = i == DEPTH_BINDING ? &depth : NULL,
                                                     .pBufferInfo = &buffers[i]};
    backend->vk.UpdateDescriptorSets(backend->host.device, count, writes, 0, NULL);
    return true;
}

static void run(const vulkan_backend *backend, VkCommandBuffer commands, const cullis_dispatch *dispatch,
                VkDescriptorSet set)
{
    const vulkan_calls *vk = &backend->vk;
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, FROM_HANDLE(VkPipeline, dispatch->shader));
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, backend->compute_layout, 0, 1, &set, 0, NULL);
    vk->CmdPushConstants(commands, backend->compute_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof dispatch->constants,
                         dispatch->constants);
    if (dispatch->indirect)
        vk->CmdDispatchIndirect(commands, FROM_HANDLE(VkBuffer, dispatch->indirect), dispatch->indirect_offset);
    else
        vk->CmdDispatch(commands, dispatch->groups[0], dispatch->groups[1], 1);
}

cullis_result cullis_vulkan_compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count)
{
    vulkan_backend *backend = self;
    if (count == 0)
        return CULLIS_OK;
    if (count > CULLIS_MAX_DISPATCHES)
        return cullis_fail(&backend->host.hooks, CULLIS_ERROR_LIMIT, "count is over CULLIS_MAX_DISPATCHES");
    const VkDescriptorSet *sets = NULL;
    cullis_result result = cullis_vulkan_take_sets(backend, count, &sets);
    if (result != CULLIS_OK)
        return result;
    for (uint32_t i = 0; i < count; i++)
        if (!write_set(backend, &dispatches[i], sets[i]))
            return cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT, "buffers: one is not this backend's");

    for (uint32_t i = 0; i < count; i++) {
        barrier(backend, commands, i ? LAST_DISPATCH : EARLIER_WORK, NEXT_DISPATCH);
        run(backend, commands, &dispatches[i], sets[i]);
    }
    barrier(backend, commands, LAST_DISPATCH, LATER_WORK);
    return CULLIS_OK;
}
