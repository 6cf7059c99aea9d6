/* The Vulkan backend's instance, and the entries of its table. */
#ifndef CULLIS_BACKEND_VULKAN_BACKEND_H
#define CULLIS_BACKEND_VULKAN_BACKEND_H

#include "backend/handles.h"
#include "backend/vulkan/calls.h"
#include "base/host.h"

enum { MAX_SHADERS = 24, PAGE_DISPATCHES = 2 * CULLIS_MAX_DISPATCHES };

/* As in method/shaders/platform.glsl. The storage buffers come first in their set, and the depth is alone in its own.
 */
enum { UNIFORMS_BINDING = CULLIS_DISPATCH_BUFFERS, BUFFER_BINDINGS };
enum { BUFFER_SET, DEPTH_SET, SET_COUNT };

static inline VkDescriptorType buffer_type(uint32_t binding)
{
    return binding == UNIFORMS_BINDING ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

/* Who writes a buffer and who reads it. */
typedef enum buffer_traffic { GPU_ONLY, CPU_TO_GPU, GPU_TO_CPU } buffer_traffic;

typedef struct vulkan_buffer {
    VkBuffer buffer;
    cullis_vulkan_block block;
    VkDeviceSize size;
} vulkan_buffer;

/* A buffer of the table's, which its user knows only by the VkBuffer. */
typedef struct lent_buffer {
    vulkan_buffer own;
    uint64_t destroyed_in; /* the frame; 0 while it lives */
} lent_buffer;

/* Of occlusion queries or of timers. */
typedef struct vulkan_pool {
    VkQueryPool queries;
    uint32_t capacity;
    uint32_t written; /* since the reset. The rest hold no result */
    uint64_t used_in; /* the frame that last wrote it, or destroyed it */
    vulkan_buffer results, conditions;
    struct vulkan_pool *next_destroyed;
} vulkan_pool;

/* The descriptor sets of some dispatches. They are written again once their frame is over. */
typedef struct set_page {
    VkDescriptorPool pool;
    VkDescriptorSet sets[PAGE_DISPATCHES * SET_COUNT];
    uint32_t taken;
    uint64_t used_in; /* the last frame that took one */
} set_page;

typedef struct vulkan_backend {
    cullis_backend table;
    vulkan_calls vk;
    cullis_vulkan_desc host; /* with the defaults filled in. Its two pointers to properties are null */
    VkPhysicalDeviceMemoryProperties memory_types;
    bool is_lavapipe;
    uint32_t max_draw_count;
    double timestamp_period;
    uint64_t frame; /* from 1 */

    ARRAY(lent_buffer) buffers; /* in the order of their handles */
    size_t buffer_count;
    vulkan_pool *destroyed_pools;
    /* 0, 1, 2 and so on, as the ids of direct draws, and then UINT32_MAX. It also stands in for other buffers. */
    vulkan_buffer numbers;

    VkSampler depth_sampler;
    VkDescriptorSetLayout set_layouts[SET_COUNT];
    VkPipelineLayout compute_layout, proxy_layout;
    VkPipeline shaders[MAX_SHADERS]; /* null until first asked for */
    ARRAY(set_page) pages;
    size_t page_count;
} vulkan_backend;

/* Vulkan's handles are pointers where those have 64 bits, and integers elsewhere. */
#define FROM_HANDLE(type, handle) ((type)(handle)) /* NOLINT(performance-no-int-to-ptr) */

static inline bool frame_is_over(const vulkan_backend *backend, uint64_t frame)
{
    return frame + backend->host.frames_in_flight <= backend->frame;
}

static inline VkDeviceSize greatest_number_at(const vulkan_backend *backend)
{
    return backend->numbers.size - sizeof(uint32_t);
}

/* Logs `message` unless `outcome` is success. */
static inline cullis_result check(const vulkan_backend *backend, VkResult outcome, const char *message)
{
    if (outcome == VK_SUCCESS)
        return CULLIS_OK;
    bool no_memory = outcome == VK_ERROR_OUT_OF_HOST_MEMORY || outcome == VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return cullis_fail(&backend->host.hooks, no_memory ? CULLIS_ERROR_MEMORY : CULLIS_ERROR_BACKEND, message);
}

typedef struct barrier_side {
    VkPipelineStageFlags stages;
    VkAccessFlags access;
} barrier_side;

static inline void barrier(const vulkan_backend *backend, VkCommandBuffer commands, barrier_side from, barrier_side to)
{
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, from.access, to.access};
    backend->vk.CmdPipelineBarrier(commands, from.stages, to.stages, 0, 1, &memory, 0, NULL, 0, NULL);
}

/* memory.c. Unless it is GPU_ONLY, a buffer is mapped and coherent. A failure leaves it zeroed, and freeing is at once
 * and allows that. */
cullis_result cullis_vulkan_allocate(const vulkan_backend *backend, VkDeviceSize size, VkBufferUsageFlags usage,
                                     buffer_traffic traffic, vulkan_buffer *buffer);
void cullis_vulkan_free(const vulkan_backend *backend, const vulkan_buffer *buffer);

/* buffers.c. Sweeping, here and of pools, frees what was destroyed in frames that are over. */
cullis_result cullis_vulkan_create_buffer(void *self, size_t size, cullis_handle *buffer);
cullis_result cullis_vulkan_create_storage(void *self, size_t size, bool readable, cullis_handle *buffer);
void cullis_vulkan_destroy_buffer(void *self, cullis_handle buffer);
cullis_result cullis_vulkan_upload(void *self, void *commands, cullis_handle buffer, const void *data, size_t size);
void cullis_vulkan_copy(void *self, void *commands, cullis_handle from, cullis_handle to, size_t size);
cullis_result cullis_vulkan_read(void *self, cullis_handle buffer, void *data, size_t size);
lent_buffer *cullis_vulkan_find_buffer(const vulkan_backend *backend, cullis_handle buffer); /* null if it is not one */
void cullis_vulkan_sweep_buffers(vulkan_backend *backend);

/* pools.c */
cullis_result cullis_vulkan_create_pool(vulkan_backend *backend, VkQueryType type, uint32_t capacity,
                                        vulkan_pool **pool);
void cullis_vulkan_destroy_pool(void *self, cullis_handle pool);
void cullis_vulkan_sweep_pools(vulkan_backend *backend);

/* queries.c */
cullis_result cullis_vulkan_create_queries(void *self, uint32_t capacity, cullis_handle *pool);
void cullis_vulkan_reset_queries(void *self, void *commands, cullis_handle pool, uint32_t count);
cullis_result cullis_vulkan_run_queries(void *self, void *commands, const cullis_proxy_pass *pass);
void cullis_vulkan_resolve_queries(void *self, void *commands, cullis_handle pool, uint32_t count);
bool cullis_vulkan_poll_queries(void *self, cullis_handle pool, uint32_t count, uint32_t *samples);
void cullis_vulkan_begin_condition(void *self, void *commands, cullis_handle pool, uint32_t query);
void cullis_vulkan_end_condition(void *self, void *commands);

/* timers.c */
cullis_result cullis_vulkan_create_timers(void *self, uint32_t capacity, cullis_handle *pool);
void cullis_vulkan_reset_timers(void *self, void *commands, cullis_handle pool, uint32_t count);
void cullis_vulkan_write_timer(void *self, void *commands, cullis_handle pool, uint32_t timer);
bool cullis_vulkan_poll_timers(void *self, cullis_handle pool, uint32_t count, uint64_t *nanoseconds);

/* proxies.c. Binding sets all the state that proxies are drawn with. */
void cullis_vulkan_bind_proxies(const vulkan_backend *backend, VkCommandBuffer commands, const cullis_proxy_pass *pass);

/* shaders.c. Destroying the layouts destroys the compute shaders too. */
cullis_result cullis_vulkan_create_layouts(vulkan_backend *backend);
void cullis_vulkan_destroy_layouts(const vulkan_backend *backend);
cullis_result cullis_vulkan_load_shader(void *self, const char *name, cullis_handle *shader);
cullis_result cullis_vulkan_load_proxy_stage(const vulkan_backend *backend, VkPipelineShaderStageCreateInfo *stage);

/* descriptors.c. `sets` gets SET_COUNT for each of `count` dispatches, which nothing is using. */
cullis_result cullis_vulkan_take_sets(vulkan_backend *backend, uint32_t count, const VkDescriptorSet **sets);
void cullis_vulkan_destroy_sets(const vulkan_backend *backend);

/* compute.c */
cullis_result cullis_vulkan_compute(void *self, void *commands, const cullis_dispatch *dispatches, uint32_t count);

/* draw.c */
cullis_result cullis_vulkan_create_numbers(vulkan_backend *backend);
void cullis_vulkan_draw(void *self, void *commands, const cullis_draw_list *list, const uint32_t *ids,
                        uint32_t index_size);

#endif
