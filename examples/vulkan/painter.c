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

/* The second binding is all that Cullis asks of a pipeline. */
static VkPipelineVertexInputStateCreateInfo vertex_input(uint32_t stride, VkVertexInputBindingDescription bindings[2])
{
    static const VkVertexInputAttributeDescription attributes[] = {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0},
                                                                   {1, ID_BINDING, VK_FORMAT_R32_UINT, 0}};
    bindings[0] = (VkVertexInputBindingDescription){0, stride, VK_VERTEX_INPUT_RATE_VERTEX};
    bindings[1] = (VkVertexInputBindingDescription){ID_BINDING, sizeof(uint32_t), VK_VERTEX_INPUT_RATE_INSTANCE};
    return (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, 2, bindings, 2, attributes};
}

/* Vulkan judges winding with y down, unless the viewport's height is negative. */
static VkPipelineRasterizationStateCreateInfo rasterisation(const vulkan_painter *self, paint kind, painted_faces faces)
{
    bool clockwise = (faces == FACES_CLOCKWISE) == self->target->desc.viewport.flipped;
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = faces == FACES_BOTH ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = kind == PAINT_TALLY,
        .depthBiasConstantFactor = self->tally_bias_steps,
        .depthBiasSlopeFactor = self->tally_bias_slope,
        .lineWidth = 1};
}

static VkPipeline create_pipeline(const vulkan_painter *self, paint kind, painted_faces faces)
{
    VkDevice device = self->target->gpu->device;
    const vulkan_target_desc *canvas = &self->target->desc;
    const cullis_vulkan_pass_desc pass = vulkan_target_pass(self->target);
    const VkBool32 tally = kind == PAINT_TALLY;
    VkPipelineShaderStageCreateInfo stages[] = {
        vulkan_shader(device, VK_SHADER_STAGE_VERTEX_BIT, OBJECT_VERT_SPIRV, sizeof OBJECT_VERT_SPIRV),
        vulkan_shader(device, VK_SHADER_STAGE_FRAGMENT_BIT, OBJECT_FRAG_SPIRV, sizeof OBJECT_FRAG_SPIRV)};
    stages[1].pSpecializationInfo =
        &(VkSpecializationInfo){1, &(VkSpecializationMapEntry){0, 0, sizeof tally}, sizeof tally, &tally};

    VkVertexInputBindingDescription bindings[2];
    const VkPipelineVertexInputStateCreateInfo input = vertex_input(self->vertex_stride, bindings);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const cullis_viewport *area = &canvas->viewport;
    float top = (float)area->y, height = (float)area->height;
    const VkViewport viewport = {(float)area->x,     area->flipped ? top + height : top,
                                 (float)area->width, area->flipped ? -height : height,
                                 area->min_depth,    area->max_depth};
    const VkRect2D scissor = {.extent = {canvas->width, canvas->height}};
    const VkPipelineViewportStateCreateInfo viewports = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster = rasterisation(self, kind, faces);
    const VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = pass.samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
        .depthWriteEnable = kind == PAINT_IDS,
        .depthCompareOp = canvas->reversed_z ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendAttachmentState added = {.blendEnable = tally,
                                                       .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                       .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                       .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                       .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                       .colorWriteMask = kind == PAINT_NOTHING ? 0 : 0xf};
    const VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = 1, .pAttachments = &added};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = pass.rendering,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewports,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .layout = self->bindings.layout,
                                               .renderPass = pass.render_pass};
    VkPipeline pipeline;
    MUST(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device, stages[i].module, NULL);
    return pipeline;
}

void painter_bind(vulkan_painter *self, VkCommandBuffer commands, paint kind, painted_faces faces)
{
    const vulkan_bindings *bindings = &self->bindings;
    VkPipeline *pipeline = &self->pipelines[kind][faces];
    if (!*pipeline)
        *pipeline = create_pipeline(self, kind, faces);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bindings->layout, 0, 1, &bindings->set, 0, NULL);
    vkCmdPushConstants(commands, bindings->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof self->camera, &self->camera);
    vkCmdBindVertexBuffers(commands, 0, 1, &self->vertices.buffer, &(VkDeviceSize){0});
    vkCmdBindIndexBuffer(commands, self->indices.buffer, 0, VK_INDEX_TYPE_UINT32);
}
