#include "vulkan/buffer.h"

VkDeviceMemory vulkan_allocate(const vulkan_device *gpu, const VkMemoryRequirements *requirements,
                               VkMemoryPropertyFlags required)
{
    uint32_t type = 0;
    while (type + 1 < gpu->memory.memoryTypeCount &&
           !(requirements->memoryTypeBits >> type & 1 &&
             (gpu->memory.memoryTypes[type].propertyFlags & required) == required))
        type++;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, requirements->size, type};
    VkDeviceMemory memory;
    MUST(vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

bool host_buffer_reserve(host_buffer *self, const vulkan_device *gpu, size_t size)
{
    if (self->buffer && size <= self->size)
        return false;
    size_t grown = self->size + self->size / 4 + 1;
    host_buffer_release(self, gpu);
    self->size = size > grown ? size : grown;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = self->size,
                                     .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                              VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkMemoryRequirements requirements;
    MUST(vkCreateBuffer(gpu->device, &info, NULL, &self->buffer));
    vkGetBufferMemoryRequirements(gpu->device, self->buffer, &requirements);
    self->memory =
        vulkan_allocate(gpu, &requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    MUST(vkBindBufferMemory(gpu->device, self->buffer, self->memory, 0));
    MUST(vkMapMemory(gpu->device, self->memory, 0, VK_WHOLE_SIZE, 0, &self->bytes));
    return true;
}

void host_buffer_release(host_buffer *self, const vulkan_device *gpu)
{
    vkDestroyBuffer(gpu->device, self->buffer, NULL);
    vkFreeMemory(gpu->device, self->memory, NULL);
    *self = (host_buffer){0};
}

const void *host_buffer_fetch(host_buffer *self, const vulkan_device *gpu, cullis_handle from, size_t offset,
                              size_t size)
{
    host_buffer_reserve(self, gpu, size);
    if (size) {
        VkBuffer source = (VkBuffer)from; /* NOLINT(performance-no-int-to-ptr) */
        vkCmdCopyBuffer(vulkan_begin_errand(gpu), source, self->buffer, 1, &(VkBufferCopy){offset, 0, size});
        vulkan_run_errand(gpu);
    }
    return self->bytes;
}
