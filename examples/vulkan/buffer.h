/* The host's own memory and buffers. */
#ifndef EXAMPLES_VULKAN_BUFFER_H
#define EXAMPLES_VULKAN_BUFFER_H

#include "vulkan/device.h"

/* It is mapped, coherent, and fit for any use. Empty when zeroed. */
typedef struct host_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *bytes;
    size_t size;
} host_buffer;

/* Of the first type that has the `required` properties. */
VkDeviceMemory vulkan_allocate(const vulkan_device *gpu, const VkMemoryRequirements *requirements,
                               VkMemoryPropertyFlags required);

/* True if it had to be made anew, which loses what it held. Then the GPU must not be using it. */
bool host_buffer_reserve(host_buffer *self, const vulkan_device *gpu, size_t size);
void host_buffer_release(host_buffer *self, const vulkan_device *gpu);

/* Copies part of any buffer to the start of this one, as an errand. Returns its bytes. */
const void *host_buffer_fetch(host_buffer *self, const vulkan_device *gpu, cullis_handle from, size_t offset,
                              size_t size);

#endif
