#include "saboteur.h"

#include "conformance/vulkan_host.h"
#include "support/check.h"

struct saboteur saboteur;

static bool fails(const char *call)
{
    return (saboteur.failing && strstr(call, saboteur.failing)) || (saboteur.fail_in && --saboteur.fail_in == 0);
}

#define NO_MEMORY VK_ERROR_OUT_OF_DEVICE_MEMORY

/* A failed call may leave anything in its result, unless that is a pipeline. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define CREATOR(kind)                                                                                                  \
    static VKAPI_ATTR VkResult VKAPI_CALL Create##kind(VkDevice device, const Vk##kind##CreateInfo *info,              \
                                                       const VkAllocationCallbacks *callbacks, Vk##kind *made)         \
    {                                                                                                                  \
        memset(made, 0xab, sizeof(cullis_handle));                                                                     \
        return fails(__func__) ? NO_MEMORY : vkCreate##kind(device, info, callbacks, made);                            \
    }
#define BUILDER(kind)                                                                                                  \
    static VKAPI_ATTR VkResult VKAPI_CALL Create##kind##s(VkDevice device, VkPipelineCache cache, uint32_t count,      \
                                                          const Vk##kind##CreateInfo *infos,                           \
                                                          const VkAllocationCallbacks *callbacks, VkPipeline *made)    \
    {                                                                                                                  \
        *made = VK_NULL_HANDLE;                                                                                        \
        return fails(__func__) ? NO_MEMORY : vkCreate##kind##s(device, cache, count, infos, callbacks, made);          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

CREATOR(Buffer)
CREATOR(DescriptorPool)
CREATOR(DescriptorSetLayout)
CREATOR(PipelineLayout)
CREATOR(QueryPool)
CREATOR(Sampler)
CREATOR(ShaderModule)
BUILDER(ComputePipeline)
BUILDER(GraphicsPipeline)

static VKAPI_ATTR VkResult VKAPI_CALL AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                                                     const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory)
{
    (void)device;
    (void)callbacks;
    if (fails(__func__) || saboteur.full_types >> info->memoryTypeIndex & 1)
        return NO_MEMORY;
    saboteur.used_types |= 1u << info->memoryTypeIndex;
    *memory = vulkan_allocate(&vulkan_host.gpu, &(VkMemoryRequirements){info->allocationSize, 1, UINT32_MAX},
                              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                                              VkMemoryRequirements *requirements)
{
    vkGetBufferMemoryRequirements(device, buffer, requirements);
    requirements->memoryTypeBits = UINT32_MAX;
}

static VKAPI_ATTR VkResult VKAPI_CALL MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                                                VkDeviceSize size, VkMemoryMapFlags flags, void **mapped)
{
    return fails(__func__) ? VK_ERROR_MEMORY_MAP_FAILED : vkMapMemory(device, memory, offset, size, flags, mapped);
}

static VKAPI_ATTR VkResult VKAPI_CALL BindBufferMemory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                                                       VkDeviceSize offset)
{
    return fails(__func__) ? NO_MEMORY : vkBindBufferMemory(device, buffer, memory, offset);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                                             VkDescriptorSet *sets)
{
    return fails(__func__) ? NO_MEMORY : vkAllocateDescriptorSets(device, info, sets);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                                          uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                                          VkQueryResultFlags flags)
{
    return saboteur.lost ? VK_ERROR_DEVICE_LOST
                         : vkGetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
}

static VKAPI_ATTR void VKAPI_CALL CmdCopyQueryPoolResults(VkCommandBuffer commands, VkQueryPool pool, uint32_t first,
                                                          uint32_t count, VkBuffer to, VkDeviceSize offset,
                                                          VkDeviceSize stride, VkQueryResultFlags flags)
{
    saboteur.reach = 0;
    if (!saboteur.lost)
        vkCmdCopyQueryPoolResults(commands, pool, first, count, to, offset, stride, flags);
}

static VKAPI_ATTR void VKAPI_CALL CmdCopyBuffer(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count,
                                                const VkBufferCopy *regions)
{
    saboteur.reach = 0;
    if (!saboteur.lost)
        vkCmdCopyBuffer(commands, from, to, count, regions);
}

static VKAPI_ATTR void VKAPI_CALL CmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                                                     VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t count,
                                                     const VkMemoryBarrier *barriers, uint32_t buffer_count,
                                                     const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                                                     const VkImageMemoryBarrier *images)
{
    for (uint32_t i = 0; i < count; i++)
        if (barriers[i].srcAccessMask & VK_ACCESS_TRANSFER_WRITE_BIT)
            saboteur.reach |= barriers[i].dstAccessMask;
    vkCmdPipelineBarrier(commands, from, to, flags, count, barriers, buffer_count, buffers, image_count, images);
}

static VKAPI_ATTR void VKAPI_CALL CmdDrawIndexedIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                                         uint32_t count, uint32_t stride)
{
    saboteur.most_draws = count > saboteur.most_draws ? count : saboteur.most_draws;
    vkCmdDrawIndexedIndirect(commands, buffer, offset, count, stride);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_proc_addr(VkDevice device, const char *name)
{
    /* clang-format off */
#define OWN(name) {"vk" #name, (PFN_vkVoidFunction)(name)}
    static const struct { const char *name; PFN_vkVoidFunction function; } own[] = {
        OWN(CreateBuffer), OWN(CreateDescriptorPool), OWN(CreateDescriptorSetLayout), OWN(CreatePipelineLayout),
        OWN(CreateQueryPool), OWN(CreateSampler), OWN(CreateShaderModule), OWN(CreateComputePipelines),
        OWN(CreateGraphicsPipelines), OWN(AllocateMemory), OWN(GetBufferMemoryRequirements), OWN(MapMemory),
        OWN(BindBufferMemory), OWN(AllocateDescriptorSets), OWN(GetQueryPoolResults), OWN(CmdCopyQueryPoolResults),
        OWN(CmdCopyBuffer), OWN(CmdPipelineBarrier), OWN(CmdDrawIndexedIndirect)};
    /* clang-format on */
    if (saboteur.missing && strcmp(name, saboteur.missing) == 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    return vkGetDeviceProcAddr(device, name);
}

void saboteur_step_in(cullis_vulkan_desc *desc)
{
    saboteur = (struct saboteur){0};
    desc->get_device_proc_addr = get_proc_addr;
}
