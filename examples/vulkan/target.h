/* Colour and depth to draw into, by render passes or by dynamic rendering as the device was opened. Between passes the
 * depth is in the layout that Cullis reads it in. */
#ifndef EXAMPLES_VULKAN_TARGET_H
#define EXAMPLES_VULKAN_TARGET_H

#include <cullis/pyramid.h>

#include "vulkan/buffer.h"

typedef struct vulkan_target_desc {
    uint32_t width, height;
    uint32_t samples;         /* default 1 */
    cullis_viewport viewport; /* default: all of it, with depths from 0 to 1. `flipped` counts even then */
    bool reversed_z;
} vulkan_target_desc;

typedef struct vulkan_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} vulkan_image;

typedef struct vulkan_target {
    const vulkan_device *gpu;
    cullis_backend *backend;
    vulkan_target_desc desc;
    vulkan_image colour, depth; /* four bytes, and a float */
    vulkan_image resolved;      /* only if multisampled */
    VkRenderPass passes[2];     /* one loads and one clears; null with dynamic rendering */
    VkFramebuffer framebuffer;
    cullis_handle cullis_pass;
    host_buffer read_back;
} vulkan_target;

/* Keeps both pointers. False, with nothing to destroy, if the device cannot draw at that size. */
bool vulkan_target_create(vulkan_target *self, const vulkan_device *gpu, cullis_backend *backend,
                          vulkan_target_desc desc);
/* A zeroed target is allowed. */
void vulkan_target_destroy(vulkan_target *self);

/* What a pipeline that draws into it needs, the host's or Cullis's. */
cullis_vulkan_pass_desc vulkan_target_pass(const vulkan_target *self);

/* For cullis_frame_test, with any method. */
cullis_depth_image vulkan_target_depth(const vulkan_target *self);

/* The first pass must clear. */
void vulkan_target_begin(const vulkan_target *self, VkCommandBuffer commands, bool clear);
void vulkan_target_clear_colour(const vulkan_target *self, VkCommandBuffer commands); /* inside a pass */
void vulkan_target_end(const vulkan_target *self, VkCommandBuffer commands);

/* Four bytes a pixel, row 0 first, as an errand. Multisampled colour is averaged, and such depth cannot be read. */
const void *vulkan_target_read(vulkan_target *self, VkImageAspectFlagBits aspect);

#endif
