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

static VkWriteDescriptorSet descriptor(VkDescriptorSet set, uint32_t binding, VkDescriptorType type)
{
    return (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = type};
}

/* False if a buffer is not one of the backend's. A binding that the shader does not use gets a stand-in: Vulkan lets
 * it be empty or stale, but some drivers read it all the same. */
static bool write_sets(const vulkan_backend *backend, const cullis_dispatch *dispatch, const VkDescriptorSet *sets)
{
    VkDescriptorBufferInfo buffers[BUFFER_BINDINGS];
    VkWriteDescriptorSet writes[BUFFER_BINDINGS + 1];
    for (uint32_t i = 0; i < BUFFER_BINDINGS; i++) {
        cullis_handle handle = i == UNIFORMS_BINDING ? dispatch->uniforms : dispatch->buffers[i];
        const lent_buffer *found = cullis_vulkan_find_buffer(backend, handle);
        if (handle && !found)
            return false;
        VkDeviceSize most = i == UNIFORMS_BINDING ? dispatch->uniforms_size : backend->table.capabilities.max_storage;
        buffers[i] = found ? (VkDescriptorBufferInfo){found->own.buffer, 0, MIN(found->own.size, most)}
                           : (VkDescriptorBufferInfo){backend->numbers.buffer, 0, sizeof(uint32_t)};
        writes[i] = descriptor(sets[BUFFER_SET], i, buffer_type(i));
        writes[i].pBufferInfo = &buffers[i];
    }
    const VkDescriptorImageInfo depth = {backend->depth_sampler, FROM_HANDLE(VkImageView, dispatch->depth),
                                         backend->host.depth_layout};
    writes[BUFFER_BINDINGS] = descriptor(sets[DEPTH_SET], 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    writes[BUFFER_BINDINGS].pImageInfo = &depth;
    backend->vk.UpdateDescriptorSets(backend->host.device, BUFFER_BINDINGS + (dispatch->depth != 0), writes, 0, NULL);
    return true;
}

static void run(const vulkan_backend *backend, VkCommandBuffer commands, const cullis_dispatch *dispatch,
                const VkDescriptorSet *sets)
{
    const vulkan_calls *vk = &backend->vk;
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, FROM_HANDLE(VkPipeline, dispatch->shader));
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, backend->compute_layout, 0,
                              dispatch->depth ? SET_COUNT : 1, sets, 0, NULL);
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
        if (!write_sets(backend, &dispatches[i], sets + SET_COUNT * i))
            return cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT, "buffers: one is not this backend's");

    for (uint32_t i = 0; i < count; i++) {
        barrier(backend, commands, i ? LAST_DISPATCH : EARLIER_WORK, NEXT_DISPATCH);
        run(backend, commands, &dispatches[i], sets + SET_COUNT * i);
    }
    barrier(backend, commands, LAST_DISPATCH, LATER_WORK);
    return CULLIS_OK;
}
