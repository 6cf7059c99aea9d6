/* Makes a buffer with its memory, which is the host's to give if it wishes. */
#include "backend/vulkan/backend.h"

/* Every device has a coherent type for every buffer, so nothing is ever flushed. */
#define MAPPABLE (VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
/* Types with any other property need a feature of their own. */
#define ORDINARY (MAPPABLE | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT)

static const struct {
    VkMemoryPropertyFlags required, preferred;
} NEEDS[] = {[GPU_ONLY] = {0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT},
             [CPU_TO_GPU] = {MAPPABLE, 0},
             [GPU_TO_CPU] = {MAPPABLE, VK_MEMORY_PROPERTY_HOST_CACHED_BIT}};

/* A device lists its types with the plainest and fastest first. If one's heap is full, the next is tried. */
static VkResult allocate_of_kind(const vulkan_backend *backend, const VkMemoryRequirements *requirements,
                                 VkMemoryPropertyFlags wanted, VkDeviceMemory *memory)
{
    const VkPhysicalDeviceMemoryProperties *types = &backend->memory_types;
    VkResult outcome = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (uint32_t i = 0; i < types->memoryTypeCount && outcome == VK_ERROR_OUT_OF_DEVICE_MEMORY; i++) {
        const VkMemoryType *type = &types->memoryTypes[i];
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, requirements->size, i};
        if (requirements->memoryTypeBits >> i & 1 && (type->propertyFlags & wanted) == wanted &&
            (type->propertyFlags | ORDINARY) == ORDINARY &&
            requirements->size <= types->memoryHeaps[type->heapIndex].size)
            outcome =
                backend->vk.AllocateMemory(backend->host.device, &info, backend->host.allocation_callbacks, memory);
    }
    return outcome;
}

/* Leaves the block zeroed unless there is something to free. */
static VkResult allocate_block(const vulkan_backend *backend, const VkMemoryRequirements *requirements,
                               buffer_traffic traffic, cullis_vulkan_block *block)
{
    const cullis_vulkan_memory *hosts = &backend->host.memory;
    VkMemoryPropertyFlags required = NEEDS[traffic].required, preferred = NEEDS[traffic].preferred;
    cullis_vulkan_block given = {0};
    if (hosts->allocate) {
        if (!hosts->allocate(hosts->user, requirements, required, preferred, &given))
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        *block = given;
        return VK_SUCCESS;
    }
    VkResult outcome = allocate_of_kind(backend, requirements, required | preferred, &given.memory);
    if (outcome == VK_ERROR_OUT_OF_DEVICE_MEMORY && preferred)
        outcome = allocate_of_kind(backend, requirements, required, &given.memory);
    if (outcome != VK_SUCCESS)
        return outcome;
    *block = given;
    if (traffic == GPU_ONLY)
        return VK_SUCCESS;
    return backend->vk.MapMemory(backend->host.device, block->memory, 0, VK_WHOLE_SIZE, 0, &block->mapped);
}

static cullis_result give_memory(const vulkan_backend *backend, buffer_traffic traffic, vulkan_buffer *buffer)
{
    VkDevice device = backend->host.device;
    cullis_vulkan_block *block = &buffer->block;
    VkMemoryRequirements requirements;
    backend->vk.GetBufferMemoryRequirements(device, buffer->buffer, &requirements);
    VkResult outcome = allocate_block(backend, &requirements, traffic, block);
    if (outcome != VK_SUCCESS)
        return check(backend, outcome, "Vulkan could not allocate a buffer's memory");
    if (!block->memory || block->offset % requirements.alignment || (traffic != GPU_ONLY && !block->mapped))
        return cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT,
                           "memory.allocate gave a block that is null, misaligned or not mapped");
    return check(backend, backend->vk.BindBufferMemory(device, buffer->buffer, block->memory, block->offset),
                 "Vulkan could not bind a buffer's memory");
}

cullis_result cullis_vulkan_allocate(const vulkan_backend *backend, VkDeviceSize size, VkBufferUsageFlags usage,
                                     buffer_traffic traffic, vulkan_buffer *buffer)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size ? size : 1, .usage = usage};
    vulkan_buffer made = {.size = info.size};
    *buffer = (vulkan_buffer){0};
    VkResult outcome =
        backend->vk.CreateBuffer(backend->host.device, &info, backend->host.allocation_callbacks, &made.buffer);
    if (outcome != VK_SUCCESS)
        return check(backend, outcome, "Vulkan could not create a buffer");
    cullis_result result = give_memory(backend, traffic, &made);
    if (result == CULLIS_OK)
        *buffer = made;
    else
        cullis_vulkan_free(backend, &made);
    return result;
}

void cullis_vulkan_free(const vulkan_backend *backend, const vulkan_buffer *buffer)
{
    const cullis_vulkan_desc *host = &backend->host;
    backend->vk.DestroyBuffer(host->device, buffer->buffer, host->allocation_callbacks);
    if (!host->memory.free)
        backend->vk.FreeMemory(host->device, buffer->block.memory, host->allocation_callbacks);
    else if (buffer->block.memory)
        host->memory.free(host->memory.user, &buffer->block);
}
