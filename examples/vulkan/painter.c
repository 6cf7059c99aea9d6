#include "vulkan/painter.h"

#include <cglm/cglm.h>
#include <string.h>

#include "spirv/object.frag.h"
#include "spirv/object.vert.h"

typedef float object_rows[3][4];

void painter_create(vulkan_painter *self, const vulkan_target *target, uint32_t vertex_stride, uint32_t object_count)
{
    *self = (vulkan_painter){.target = target, .vertex_stride = vertex_stride};
    host_buffer_reserve(&self->objects, target->gpu, (object_count + 1) * sizeof(object_rows));
    self->bindings = vulkan_bindings_create(target->gpu->device, VK_SHADER_STAGE_VERTEX_BIT, sizeof self->camera,
                                            self->objects.buffer);
}

void painter_destroy(vulkan_painter *self)
{
    if (!self->target)
        return;
    const vulkan_device *gpu = self->target->gpu;
    vulkan_wait(gpu);
    for (int i = 0; i < PAINT_COUNT * FACES_COUNT; i++)
        vkDestroyPipeline(gpu->device, self->pipelines[i / FACES_COUNT][i % FACES_COUNT], NULL);
    vulkan_bindings_destroy(gpu->device, &self->bindings);
    host_buffer_release(&self->vertices, gpu);
    host_buffer_release(&self->indices, gpu);
    host_buffer_release(&self->objects, gpu);
    *self = (vulkan_painter){0};
}

void painter_place(const vulkan_painter *self, uint32_t id, const float transform[16])
{
    object_rows *rows = self->objects.bytes;
    for (int i = 0; i < 12; i++)
        rows[id][i / 4][i % 4] = transform[4 * (i % 4) + i / 4];
}

void painter_look(vulkan_painter *self, const cullis_camera *camera)
{
    mat4 matrices[2];
    memcpy(matrices[0], camera->projection, sizeof(mat4));
    memcpy(matrices[1], camera->view, sizeof(mat4));
    glm_mat4_mul(matrices[0], matrices[1], matrices[0]);
    memcpy(self->camera.clip_from_eye, matrices[0], sizeof(mat4));
    for (int axis = 0; axis < 3; axis++) {
        self->camera.eye[axis] = (float)camera->origin[axis];
        self->camera.eye_rest[axis] = (float)(camera->origin[axis] - self->camera.eye[axis]);
    }
}

static VkPipeline create_pipeline(const vulkan_painter *self, paint kind, drawn_faces faces)
{
    const VkBool32 tally = kind == PAINT_TALLY;
    const pipeline_recipe recipe = {
        .vertex = {OBJECT_VERT_SPIRV, sizeof OBJECT_VERT_SPIRV},
        .fragment = {OBJECT_FRAG_SPIRV, sizeof OBJECT_FRAG_SPIRV},
        .fragment_constants =
            &(VkSpecializationInfo){1, &(VkSpecializationMapEntry){0, 0, sizeof tally}, sizeof tally, &tally},
        .layout = self->bindings.layout,
        .vertex_stride = self->vertex_stride,
        .faces = faces,
        .flipped = self->target->desc.viewport.flipped,
        .depth_test = self->target->desc.reversed_z ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS,
        .writes_depth = kind == PAINT_IDS,
        .biased = tally,
        .writes_colour = kind != PAINT_NOTHING,
        .adds = tally};
    return vulkan_pipeline(self->target->gpu->device, &recipe, vulkan_target_pass(self->target));
}

void painter_bind(vulkan_painter *self, VkCommandBuffer commands, paint kind, drawn_faces faces)
{
    const vulkan_bindings *bindings = &self->bindings;
    VkPipeline *pipeline = &self->pipelines[kind][faces];
    if (!*pipeline)
        *pipeline = create_pipeline(self, kind, faces);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
    vulkan_set_viewport(commands, &self->target->desc.viewport);
    if (kind == PAINT_TALLY)
        vkCmdSetDepthBias(commands, self->tally_bias_steps, 0, self->tally_bias_slope);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bindings->layout, 0, 1, &bindings->set, 0, NULL);
    vkCmdPushConstants(commands, bindings->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof self->camera, &self->camera);
    vkCmdBindVertexBuffers(commands, 0, 1, &self->vertices.buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(commands, self->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
}
