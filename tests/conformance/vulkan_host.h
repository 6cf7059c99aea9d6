/* The inside of the Vulkan host, for the cases that are about Vulkan. */
#ifndef CULLIS_TESTS_CONFORMANCE_VULKAN_HOST_H
#define CULLIS_TESTS_CONFORMANCE_VULKAN_HOST_H

#include "host.h"
#include "vulkan/program.h"
#include "vulkan/target.h"

enum { HOST_ID_ARRAY = HOST_TRANSFORM_ARRAY + 1, HOST_ARRAYS }; /* 0, 1, 2 and so on, for the host's own draws */
enum { HOST_PIPELINES = 2 * 2 * 3 * 3 * 2 * 2 * 2 };

extern struct vulkan_host {
    vulkan_device gpu;
    cullis_backend *backend;
    vulkan_target target;
    host_buffer arrays[HOST_ARRAYS];
    vulkan_bindings bindings;
    VkPipeline pipelines[HOST_PIPELINES]; /* made when first bound */
    VkQueryPool counts;
    uint32_t count_total;

    VkCommandBuffer commands;
    host_pass pass;
    void (*adjust)(cullis_vulkan_desc *desc); /* if set, it changes the next backend */
} vulkan_host;

/* What host_bind would make a pipeline of, in the present pass. */
pipeline_recipe vulkan_host_recipe(const host_state *state);

/* The rest of host_bind. It changes nothing in the host, so any thread may. */
void vulkan_host_bind(VkCommandBuffer commands, VkPipeline pipeline, const host_state *state,
                      const cullis_viewport *viewport);

#endif
