/* What the host's pipelines are made of. */
#ifndef EXAMPLES_VULKAN_PROGRAM_H
#define EXAMPLES_VULKAN_PROGRAM_H

#include "vulkan/device.h"

/* Push constants and one storage buffer, at binding 0. */
typedef struct vulkan_bindings {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} vulkan_bindings;

vulkan_bindings vulkan_bindings_create(VkDevice device, VkShaderStageFlagBits stage, uint32_t constants_size,
                                       VkBuffer buffer);
/* Zeroed bindings are allowed. */
void vulkan_bindings_destroy(VkDevice device, const vulkan_bindings *bindings);

/* The caller destroys its module. */
VkPipelineShaderStageCreateInfo vulkan_shader(VkDevice device, VkShaderStageFlagBits kind, const uint32_t *words,
                                              size_t size);

#endif
