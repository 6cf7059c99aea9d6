/* The Vulkan backend, for devices from 1.2. Link cullis::vulkan.
 *
 * It is a guest: it links no Vulkan symbol, records into the host's command buffers, and never submits or waits. The
 * `commands` of a frame call is a VkCommandBuffer. Submit every one that Cullis has recorded into, once, to one queue
 * that can do graphics and compute, and those of a view in the order of its calls. docs/vulkan.md has the layouts, the
 * barriers and the state that each call leaves.
 *
 * The cullis_handle of a buffer is a VkBuffer, and that of a depth image a VkImageView: cast them.
 *
 * Threads: one at a time for a backend and the drawing side of all of its views. But any number may draw phases and
 * begin and end conditions at once, each into its own command buffer. */
#ifndef CULLIS_VULKAN_H
#define CULLIS_VULKAN_H

#include <vulkan/vulkan_core.h>

#include "backend.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CULLIS_VULKAN_MAX_FRAMES_IN_FLIGHT 8

/* Those that the device was created with. None is required. */
typedef struct cullis_vulkan_features {
    bool multi_draw_indirect, draw_indirect_first_instance; /* without both, each mesh takes a call */
    bool draw_indirect_count;                               /* spares `hzb` its empty draws */
    bool conditional_rendering;                             /* without it, `queries` must be lagged */
    bool depth_clamp;                                       /* give it if you draw with it */
} cullis_vulkan_features;

/* Memory for one buffer. */
typedef struct cullis_vulkan_block {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped;     /* where `offset` is mapped until it is freed, if it had to be visible to the host */
    void *allocation; /* the host's own note */
} cullis_vulkan_block;

/* Both functions or neither; the default is a vkAllocateMemory for each buffer. */
typedef struct cullis_vulkan_memory {
    /* False if there is none. */
    bool (*allocate)(void *user, const VkMemoryRequirements *requirements, VkMemoryPropertyFlags required,
                     VkMemoryPropertyFlags preferred, cullis_vulkan_block *block);
    void (*free)(void *user, const cullis_vulkan_block *block); /* the GPU is done with it */
    void *user;
} cullis_vulkan_memory;

typedef struct cullis_vulkan_desc {
    /* These five are required. */
    PFN_vkGetDeviceProcAddr get_device_proc_addr;
    VkDevice device; /* must outlive the backend */
    const VkPhysicalDeviceProperties *properties;
    const VkPhysicalDeviceMemoryProperties *memory_properties;
    uint32_t frames_in_flight; /* see cullis_vulkan_begin_frame */

    cullis_vulkan_features features;
    uint32_t timestamp_bits; /* the queue family's timestampValidBits; without them nothing is timed */
    /* The vertex binding by which cullis_frame_draw gives shaders the object's index: VK_FORMAT_R32_UINT, with a stride
     * of 4, for each instance. Default: 15. */
    uint32_t id_binding;
    /* That a depth image is in when Cullis reads it. Default: VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL. */
    VkImageLayout depth_layout;
    /* A scene of up to this many objects is drawn right even when its lists cannot be uploaded. Each takes 4 bytes of
     * the device's memory. Default: 262,144. */
    uint32_t direct_objects;

    /* These must outlive the backend too. */
    VkPipelineCache pipeline_cache;
    const VkAllocationCallbacks *allocation_callbacks;
    cullis_vulkan_memory memory;
    cullis_hooks hooks;
} cullis_vulkan_desc;

/* One backend serves any number of views. */
cullis_result cullis_vulkan_create(const cullis_vulkan_desc *desc, cullis_backend **backend);

/* Destroy its views and passes first. The GPU must be done with what it recorded, or lost. Null is allowed. */
void cullis_vulkan_destroy(cullis_backend *backend);

/* Call it once in each of the host's frames, before any view's. It promises that the GPU has finished all that was
 * recorded in the frame `frames_in_flight` before this one. Only by that does the backend know when results have
 * arrived, and when a buffer can be used again or freed. */
cullis_result cullis_vulkan_begin_frame(cullis_backend *backend);

/* What is being drawn into when cullis_frame_test is called. It has a depth attachment, and is not multiview. */
typedef struct cullis_vulkan_pass_desc {
    VkRenderPass render_pass; /* or any that is compatible with it */
    uint32_t subpass;
    uint32_t colour_count;                          /* the subpass's colorAttachmentCount */
    const VkPipelineRenderingCreateInfo *rendering; /* for dynamic rendering, in place of those three */
    VkSampleCountFlagBits samples;                  /* default 1 */
} cullis_vulkan_pass_desc;

/* Builds the pipelines that draw the proxies of `queries` there, so it belongs in loading. `pass` is for the field of
 * that name in cullis_depth_image, and serves any of the backend's views. */
cullis_result cullis_vulkan_create_pass(cullis_backend *backend, const cullis_vulkan_pass_desc *desc,
                                        cullis_handle *pass);

/* As with a pipeline, the GPU must be done with it. 0 is allowed. */
void cullis_vulkan_destroy_pass(cullis_backend *backend, cullis_handle pass);

#ifdef __cplusplus
}
#endif

#endif
