/* The buffers that the table hands out. One that is destroyed lasts until its frame is over. */
#include <string.h>

#include "backend/vulkan/backend.h"

/* The host may read a list in any of these ways. */
#define ANY_USE                                                                                                        \
    (VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |    \
     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT)

/* Where the buffer is in the table, or would go. */
static size_t find_place(const vulkan_backend *backend, cullis_handle buffer)
{
    size_t first = 0, end = backend->buffer_count;
    while (first < end) {
        size_t middle = (first + end) / 2;
        if ((cullis_handle)backend->buffers.items[middle].own.buffer < buffer)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

lent_buffer *cullis_vulkan_find_buffer(const vulkan_backend *backend, cullis_handle buffer)
{
    size_t place = find_place(backend, buffer);
    lent_buffer *found = place < backend->buffer_count ? &backend->buffers.items[place] : NULL;
    return found && (cullis_handle)found->own.buffer == buffer && !found->destroyed_in ? found : NULL;
}

static cullis_result lend(vulkan_backend *backend, size_t size, buffer_traffic traffic, cullis_handle *buffer)
{
    if (!RESERVE(&backend->host.hooks, backend->buffers, backend->buffer_count + 1))
        return CULLIS_ERROR_MEMORY;
    vulkan_buffer made;
    VkBufferUsageFlags usage = traffic == GPU_TO_CPU ? VK_BUFFER_USAGE_TRANSFER_DST_BIT : ANY_USE;
    cullis_result result = cullis_vulkan_allocate(backend, size, usage, traffic, &made);
    if (result != CULLIS_OK)
        return result;
    /* What a lost device never copies then reads as zeros, which hold no verdict. */
    if (traffic == GPU_TO_CPU)
        memset(made.block.mapped, 0, size);
    *buffer = (cullis_handle)made.buffer;
    size_t place = find_place(backend, *buffer);
    lent_buffer *entry = &backend->buffers.items[place];
    memmove(entry + 1, entry, (backend->buffer_count++ - place) * sizeof *entry);
    *entry = (lent_buffer){.own = made};
    return CULLIS_OK;
}

cullis_result cullis_vulkan_create_buffer(void *self, size_t size, cullis_handle *buffer)
{
    return lend(self, size, CPU_TO_GPU, buffer);
}

cullis_result cullis_vulkan_create_storage(void *self, size_t size, bool readable, cullis_handle *buffer)
{
    return lend(self, size, readable ? GPU_TO_CPU : GPU_ONLY, buffer);
}

void cullis_vulkan_destroy_buffer(void *self, cullis_handle buffer)
{
    const vulkan_backend *backend = self;
    lent_buffer *found = cullis_vulkan_find_buffer(backend, buffer);
    if (found)
        found->destroyed_in = backend->frame;
}

void cullis_vulkan_sweep_buffers(vulkan_backend *backend)
{
    size_t kept = 0;
    for (size_t i = 0; i < backend->buffer_count; i++) {
        const lent_buffer entry = backend->buffers.items[i];
        if (entry.destroyed_in && frame_is_over(backend, entry.destroyed_in))
            cullis_vulkan_free(backend, &entry.own);
        else
            backend->buffers.items[kept++] = entry;
    }
    backend->buffer_count = kept;
}

/* Null, after logging, unless that much of it is mapped. */
static void *find_bytes(const vulkan_backend *backend, cullis_handle buffer, size_t size)
{
    const lent_buffer *found = cullis_vulkan_find_buffer(backend, buffer);
    if (found && found->own.block.mapped && size <= found->own.size)
        return found->own.block.mapped;
    cullis_fail(&backend->host.hooks, CULLIS_ERROR_ARGUMENT, "buffer is not one of that size that the CPU can reach");
    return NULL;
}

/* It needs no barrier: submitting makes the CPU's writes visible. */
cullis_result cullis_vulkan_upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size)
{
    void *bytes = find_bytes(self, buffer, size);
    (void)commands;
    if (bytes && size)
        memcpy(bytes, data, size);
    return bytes ? CULLIS_OK : CULLIS_ERROR_ARGUMENT;
}

/* A fence alone would not make the copy visible to the CPU. */
void cullis_vulkan_copy(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size)
{
    const vulkan_backend *backend = self;
    if (size == 0)
        return;
    backend->vk.CmdCopyBuffer(commands, FROM_HANDLE(VkBuffer, from), FROM_HANDLE(VkBuffer, to), 1,
                              &(VkBufferCopy){.size = size});
    barrier(backend, commands, (barrier_side){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT},
            (barrier_side){VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT});
}

cullis_result cullis_vulkan_read(void *self, cullis_handle buffer, void *data, size_t size)
{
    const void *bytes = find_bytes(self, buffer, size);
    if (bytes && size)
        memcpy(data, bytes, size);
    return bytes ? CULLIS_OK : CULLIS_ERROR_ARGUMENT;
}
