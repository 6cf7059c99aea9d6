/* Finds which spans' conditions hold, by running a shader under each. */
#ifndef EXAMPLES_VULKAN_MARKER_H
#define EXAMPLES_VULKAN_MARKER_H

#include <cullis/frame.h>

#include "vulkan/buffer.h"
#include "vulkan/program.h"

typedef struct vulkan_marker {
    const vulkan_device *gpu;
    host_buffer marks;
    vulkan_bindings bindings;
    VkPipeline pipeline;
} vulkan_marker;

/* Keeps `gpu`. */
void marker_create(vulkan_marker *self, const vulkan_device *gpu, uint32_t most_spans);
/* A zeroed marker is allowed. */
void marker_destroy(vulkan_marker *self);

/* An errand, for a frame that has been submitted. A mark is 0 if the condition fails. */
cullis_result marker_run(const vulkan_marker *self, const cullis_frame *frame, cullis_spans spans, uint32_t *marks);

#endif
