/* Descriptor sets for dispatches. They are made a page at a time and never freed, so a warm frame only writes them. */
#include "backend/vulkan/backend.h"

enum { PAGE_SETS = SET_COUNT * PAGE_DISPATCHES };

static VkResult fill_page(const vulkan_backend *backend, set_page *page)
{
    const cullis_vulkan_desc *host = &backend->host;
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, CULLIS_DISPATCH_BUFFERS * PAGE_DISPATCHES},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, PAGE_DISPATCHES},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, PAGE_DISPATCHES}};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = PAGE_SETS,
                                             .poolSizeCount = sizeof sizes / sizeof *sizes,
                                             .pPoolSizes = sizes};
    VkResult outcome = backend->vk.CreateDescriptorPool(host->device, &pool, host->allocation_callbacks, &page->pool);
    if (outcome != VK_SUCCESS)
        return outcome;

    VkDescriptorSetLayout layouts[PAGE_SETS];
    for (uint32_t i = 0; i < PAGE_SETS; i++)
        layouts[i] = backend->set_layouts[i % SET_COUNT];
    const VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, page->pool,
                                              PAGE_SETS, layouts};
    outcome = backend->vk.AllocateDescriptorSets(host->device, &sets, page->sets);
    if (outcome != VK_SUCCESS)
        backend->vk.DestroyDescriptorPool(host->device, page->pool, host->allocation_callbacks);
    return outcome;
}

/* A page serves one frame at a time, or it might never come free. Null if none has room. */
static set_page *find_room(const vulkan_backend *backend, uint32_t count)
{
    for (set_page *page = backend->pages.items; page < backend->pages.items + backend->page_count; page++) {
        if (frame_is_over(backend, page->used_in)) {
            page->used_in = backend->frame;
            page->taken = 0;
        }
        if (page->used_in == backend->frame && page->taken + count <= PAGE_DISPATCHES)
            return page;
    }
    return NULL;
}

cullis_result cullis_vulkan_take_sets(vulkan_backend *backend, uint32_t count, const VkDescriptorSet **sets)
{
    set_page *page = find_room(backend, count);
    if (!page) {
        if (!RESERVE(&backend->host.hooks, backend->pages, backend->page_count + 1))
            return CULLIS_ERROR_MEMORY;
        page = &backend->pages.items[backend->page_count];
        *page = (set_page){.used_in = backend->frame};
        cullis_result result = check(backend, fill_page(backend, page), "Vulkan could not allocate descriptor sets");
        if (result != CULLIS_OK)
            return result;
        backend->page_count++;
    }
    *sets = page->sets + SET_COUNT * page->taken;
    page->taken += count;
    return CULLIS_OK;
}

void cullis_vulkan_destroy_sets(const vulkan_backend *backend)
{
    const cullis_vulkan_desc *host = &backend->host;
    for (size_t i = 0; i < backend->page_count; i++)
        backend->vk.DestroyDescriptorPool(host->device, backend->pages.items[i].pool, host->allocation_callbacks);
}
