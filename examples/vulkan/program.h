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

/* A set that gives fragment shaders a target's depth, unfiltered and 0 outside. It has no pipeline layout. */
typedef struct vulkan_texture {
    vulkan_bindings bindings;
    VkSampler sampler;
} vulkan_texture;

vulkan_texture vulkan_texture_create(VkDevice device, VkImageView depth);
void vulkan_texture_destroy(VkDevice device, const vulkan_texture *texture);

typedef struct shader_code {
    const uint32_t *words;
    size_t size;
} shader_code;

VkPipeline vulkan_compute_pipeline(VkDevice device, shader_code code, VkPipelineLayout layout);

enum { ID_BINDING = 15 }; /* the default of cullis_vulkan_desc */

/* As the triangles that are drawn wind in clip space, with y up. */
typedef enum drawn_faces { FACES_COUNTER_CLOCKWISE, FACES_CLOCKWISE, FACES_BOTH, FACES_COUNT } drawn_faces;

/* The vertex shader gets a position at location 0 and the object's id at 1. The viewport and any bias are dynamic. */
typedef struct pipeline_recipe {
    shader_code vertex, fragment; /* the second is not used in a pass without colour */
    const VkSpecializationInfo *fragment_constants;
    VkPipelineLayout layout;
    uint32_t vertex_stride;
    drawn_faces faces;
    bool flipped; /* the viewport will be */
    VkCompareOp depth_test;
    bool writes_depth, clamps_depth, biased;
    bool writes_colour, adds;
} pipeline_recipe;

/* The pass has at most one colour attachment. */
VkPipeline vulkan_pipeline(VkDevice device, const pipeline_recipe *recipe, cullis_vulkan_pass_desc pass);

/* And a scissor to match. */
void vulkan_set_viewport(VkCommandBuffer commands, const cullis_viewport *area);

#endif
