#include "vulkan/marker.h"

#include <string.h>

#include "spirv/mark.comp.h"

void marker_create(vulkan_marker *self, const vulkan_device *gpu, uint32_t most_spans)
{
    *self = (vulkan_marker){.gpu = gpu};
    host_buffer_reserve(&self->marks, gpu, most_spans * sizeof(uint32_t));
    self->bindings =
        vulkan_bindings_create(gpu->device, VK_SHADER_STAGE_COMPUTE_BIT, sizeof(uint32_t), self->marks.buffer);
    self->pipeline = vulkan_compute_pipeline(gpu->device, (shader_code){MARK_COMP_SPIRV, sizeof MARK_COMP_SPIRV},
                                             self->bindings.layout);
}

void marker_destroy(vulkan_marker *self)
{
    if (!self->gpu)
        return;
    vkDestroyPipeline(self->gpu->device, self->pipeline, NULL);
    vulkan_bindings_destroy(self->gpu->device, &self->bindings);
    host_buffer_release(&self->marks, self->gpu);
    *self = (vulkan_marker){0};
}

cullis_result marker_run(const vulkan_marker *self, const cullis_frame *frame, cullis_spans spans, uint32_t *marks)
{
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VkPipelineLayout layout = self->bindings.layout;
    memset(self->marks.bytes, 0, spans.count * sizeof *marks);
    VkCommandBuffer commands = vulkan_begin_errand(self->gpu);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, self->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &self->bindings.set, 0, NULL);
    cullis_result result = CULLIS_OK;
    for (uint32_t i = 0; i < spans.count && result == CULLIS_OK; i++) {
        /* Each writes a word of its own, but the validation layer sees only the buffer. */
        if (self->gpu->wishes.validate)
            vulkan_barrier(commands, stage, VK_ACCESS_SHADER_WRITE_BIT, stage, VK_ACCESS_SHADER_WRITE_BIT);
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof i, &i);
        result = cullis_frame_begin_condition(frame, spans.items[i].condition, commands);
        vkCmdDispatch(commands, 1, 1, 1);
        if (result == CULLIS_OK)
            result = cullis_frame_end_condition(frame, spans.items[i].condition, commands);
    }
    vulkan_run_errand(self->gpu);
    memcpy(marks, self->marks.bytes, spans.count * sizeof *marks);
    return result;
}
