/* Draws a list with the host's pipeline and buffers. It changes nothing in the backend, so threads can share it. */
#include "backend/vulkan/backend.h"
#include "base/maths.h"

cullis_result cullis_vulkan_create_numbers(vulkan_backend *backend)
{
    VkDeviceSize count = (VkDeviceSize)backend->host.direct_objects + 1;
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    if (backend->host.features.conditional_rendering)
        usage |= VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT;
    cullis_result result =
        cullis_vulkan_allocate(backend, count * sizeof(uint32_t), usage, CPU_TO_GPU, &backend->numbers);
    uint32_t *numbers = backend->numbers.block.mapped;
    for (VkDeviceSize i = 0; numbers && i < count; i++)
        numbers[i] = i + 1 < count ? (uint32_t)i : UINT32_MAX;
    return result;
}

static void bind_ids(const vulkan_backend *backend, VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset)
{
    backend->vk.CmdBindVertexBuffers(commands, backend->host.id_binding, 1, &buffer, &offset);
}

/* With the numbers bound for ids, an object's first instance is its id. */
static void draw_direct(const vulkan_calls *vk, VkCommandBuffer commands, const cullis_draw_list *list,
                        const uint32_t *ids)
{
    for (const cullis_draw_command *draw = list->draws; draw < list->draws + list->draw_count; draw++)
        for (uint32_t instance = 0; instance < draw->instance_count; instance++)
            vk->CmdDrawIndexed(commands, draw->index_count, 1, draw->first_index, draw->base_vertex,
                               ids[draw->first_instance + instance]);
}

static void draw_instanced(const vulkan_calls *vk, VkCommandBuffer commands, const cullis_draw_list *list)
{
    for (const cullis_draw_command *draw = list->draws; draw < list->draws + list->draw_count; draw++)
        vk->CmdDrawIndexed(commands, draw->index_count, draw->instance_count, draw->first_index, draw->base_vertex,
                           draw->first_instance);
}

/* A list that is too long for one call is split, and then runs its empty draws too. */
static void draw_indirect(const vulkan_backend *backend, VkCommandBuffer commands, const cullis_draw_list *list)
{
    const vulkan_calls *vk = &backend->vk;
    const uint32_t stride = sizeof(cullis_draw_command);
    VkBuffer buffer = FROM_HANDLE(VkBuffer, list->buffer);
    if (list->count_offset && vk->CmdDrawIndexedIndirectCount && list->draw_count <= backend->max_draw_count) {
        vk->CmdDrawIndexedIndirectCount(commands, buffer, list->draws_offset, buffer, list->count_offset,
                                        list->draw_count, stride);
        /* Lavapipe 22 applies the last count to later indirect draws that have none, the host's included. */
        if (backend->is_lavapipe)
            vk->CmdDrawIndexedIndirectCount(commands, buffer, list->draws_offset, backend->numbers.buffer,
                                            greatest_number_at(backend), 0, stride);
        return;
    }
    for (uint32_t first = 0, count; first < list->draw_count; first += count) {
        count = MIN(list->draw_count - first, backend->max_draw_count);
        vk->CmdDrawIndexedIndirect(commands, buffer, list->draws_offset + (VkDeviceSize)first * stride, count, stride);
    }
}

static void draw_each_from_its_ids(const vulkan_backend *backend, VkCommandBuffer commands,
                                   const cullis_draw_list *list)
{
    const VkDeviceSize stride = sizeof(cullis_draw_command);
    VkBuffer buffer = FROM_HANDLE(VkBuffer, list->buffer);
    for (uint32_t i = 0; i < list->draw_count; i++) {
        bind_ids(backend, commands, buffer, list->ids_offset + list->first_ids[i] * sizeof(uint32_t));
        backend->vk.CmdDrawIndexedIndirect(commands, buffer, list->draws_offset + i * stride, 1, 0);
    }
}

/* Where the CPU knows the draws, reading them from the buffer pays only if it saves calls. */
static bool is_worth_indirect(const vulkan_backend *backend, const cullis_draw_list *list)
{
    return list->indirect && list->draw_count > 1 && backend->max_draw_count > 1 &&
           !backend->table.capabilities.zero_first_instance;
}

void cullis_vulkan_draw(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids,
                        uint32_t index_size)
{
    const vulkan_backend *backend = self;
    (void)index_size; /* it is bound with the index buffer */
    if (list->draw_count == 0)
        return;
    if (!list->buffer) {
        bind_ids(backend, commands, backend->numbers.buffer, 0);
        draw_direct(&backend->vk, commands, list, ids);
    } else if (!list->draws && list->first_ids) {
        draw_each_from_its_ids(backend, commands, list);
    } else {
        bind_ids(backend, commands, FROM_HANDLE(VkBuffer, list->buffer), list->ids_offset);
        if (!list->draws || is_worth_indirect(backend, list))
            draw_indirect(backend, commands, list);
        else
            draw_instanced(&backend->vk, commands, list);
    }
}
