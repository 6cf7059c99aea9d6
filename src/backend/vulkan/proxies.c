/* The pipelines that draw proxies in one of the host's passes. They have no fragment shader and write nothing. */
#include <string.h>

#include "backend/vulkan/backend.h"

enum { ATTRIBUTES = 4, MAX_COLOUR_ATTACHMENTS = 32 }; /* the first are the corner and three edges */

typedef struct proxy_pipelines {
    VkPipeline by_direction[2]; /* the second is for reversed Z */
} proxy_pipelines;

static uint32_t count_colours(const cullis_vulkan_pass_desc *desc)
{
    return desc->rendering ? desc->rendering->colorAttachmentCount : desc->colour_count;
}

static const char *pass_fault(const cullis_vulkan_pass_desc *desc)
{
    if (!desc->render_pass == !desc->rendering)
        return "give one of render_pass and rendering";
    if (desc->rendering && desc->rendering->depthAttachmentFormat == VK_FORMAT_UNDEFINED)
        return "rendering has no depth attachment";
    if (desc->rendering && desc->rendering->viewMask)
        return "rendering.viewMask is not 0";
    if (count_colours(desc) > MAX_COLOUR_ATTACHMENTS)
        return "there are over 32 colour attachments";
    uint32_t samples = desc->samples;
    return samples > VK_SAMPLE_COUNT_64_BIT || samples & (samples - 1) ? "samples is not a sample count" : NULL;
}

static VkResult create_pipeline(const vulkan_backend *backend, const cullis_vulkan_pass_desc *desc,
                                const VkPipelineShaderStageCreateInfo *stage, bool reversed_z, VkPipeline *pipeline)
{
    const cullis_vulkan_desc *host = &backend->host;
    /* The ids' binding is the one that the host does not expect to keep. */
    const VkVertexInputBindingDescription binding = {host->id_binding, sizeof(cullis_proxy),
                                                     VK_VERTEX_INPUT_RATE_INSTANCE};
    VkVertexInputAttributeDescription attributes[ATTRIBUTES];
    for (uint32_t i = 0; i < ATTRIBUTES; i++)
        attributes[i] = (VkVertexInputAttributeDescription){i, host->id_binding, VK_FORMAT_R32G32B32_SFLOAT,
                                                            i * (uint32_t)sizeof(float[3])};
    static const VkPipelineColorBlendAttachmentState unwritten[MAX_COLOUR_ATTACHMENTS] = {{0}};
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};

    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = desc->rendering,
        .stageCount = 1,
        .pStages = stage,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                    .vertexBindingDescriptionCount = 1,
                                                    .pVertexBindingDescriptions = &binding,
                                                    .vertexAttributeDescriptionCount = ATTRIBUTES,
                                                    .pVertexAttributeDescriptions = attributes},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_FAN},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState = &(
            VkPipelineRasterizationStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                    .depthClampEnable = host->features.depth_clamp,
                                                    .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples =
                                                        desc->samples ? desc->samples : VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                .depthTestEnable = VK_TRUE,
                .depthCompareOp = reversed_z ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = count_colours(desc),
                                                   .pAttachments = unwritten},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                .dynamicStateCount = 2,
                                                .pDynamicStates = dynamic},
        .layout = backend->proxy_layout,
        .renderPass = desc->render_pass,
        .subpass = desc->rendering ? 0 : desc->subpass};
    return backend->vk.CreateGraphicsPipelines(host->device, host->pipeline_cache, 1, &info, host->allocation_callbacks,
                                               pipeline);
}

static cullis_result create_pipelines(const vulkan_backend *backend, const cullis_vulkan_pass_desc *desc,
                                      proxy_pipelines *pipelines)
{
    VkPipelineShaderStageCreateInfo stage;
    cullis_result result = cullis_vulkan_load_proxy_stage(backend, &stage);
    if (result != CULLIS_OK)
        return result;
    for (int reversed_z = 0; reversed_z < 2 && result == CULLIS_OK; reversed_z++)
        result =
            check(backend, create_pipeline(backend, desc, &stage, reversed_z, &pipelines->by_direction[reversed_z]),
                  "Vulkan could not build the pipeline that draws proxies");
    backend->vk.DestroyShaderModule(backend->host.device, stage.module, backend->host.allocation_callbacks);
    return result;
}

cullis_result cullis_vulkan_create_pass(cullis_backend *backend, const cullis_vulkan_pass_desc *desc,
                                        cullis_handle *pass)
{
    if (!backend)
        return CULLIS_ERROR_ARGUMENT;
    const vulkan_backend *self = backend->self;
    const char *fault = !desc ? "desc is null" : !pass ? "pass is null" : pass_fault(desc);
    if (fault)
        return cullis_fail(&self->host.hooks, CULLIS_ERROR_ARGUMENT, fault);
    proxy_pipelines *pipelines = cullis_allocate(&self->host.hooks, 1, sizeof *pipelines);
    if (!pipelines)
        return CULLIS_ERROR_MEMORY;
    *pipelines = (proxy_pipelines){0};
    cullis_result result = create_pipelines(self, desc, pipelines);
    if (result == CULLIS_OK)
        *pass = handle_from_pointer(pipelines);
    else
        cullis_vulkan_destroy_pass(backend, handle_from_pointer(pipelines));
    return result;
}

void cullis_vulkan_destroy_pass(cullis_backend *backend, cullis_handle pass)
{
    proxy_pipelines *pipelines = pointer_from_handle(pass);
    if (!backend || !pipelines)
        return;
    const vulkan_backend *self = backend->self;
    for (int i = 0; i < 2; i++)
        self->vk.DestroyPipeline(self->host.device, pipelines->by_direction[i], self->host.allocation_callbacks);
    cullis_free(&self->host.hooks, pipelines, 1, sizeof *pipelines);
}

static void set_viewport(const vulkan_calls *vk, VkCommandBuffer commands, const cullis_viewport *area)
{
    const VkViewport viewport = {.x = (float)area->x,
                                 .y = (float)(area->flipped ? area->y + area->height : area->y),
                                 .width = (float)area->width,
                                 .height = area->flipped ? -(float)area->height : (float)area->height,
                                 .minDepth = area->min_depth,
                                 .maxDepth = area->max_depth};
    const VkRect2D scissor = {{(int32_t)area->x, (int32_t)area->y}, {area->width, area->height}};
    vk->CmdSetViewport(commands, 0, 1, &viewport);
    vk->CmdSetScissor(commands, 0, 1, &scissor);
}

void cullis_vulkan_bind_proxies(const vulkan_backend *backend, VkCommandBuffer commands, const cullis_proxy_pass *pass)
{
    const vulkan_calls *vk = &backend->vk;
    const proxy_pipelines *pipelines = pointer_from_handle(pass->host_pass);
    /* A host with GL's projections has its shader or VK_EXT_depth_clip_control do the same. */
    float columns[4][4];
    memcpy(columns, pass->clip_from_proxy, sizeof columns);
    for (int i = 0; i < 4 && pass->minus_one_to_one; i++)
        columns[i][2] = 0.5f * (columns[i][2] + columns[i][3]);

    VkBuffer buffer = FROM_HANDLE(VkBuffer, pass->buffer);
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines->by_direction[pass->reversed_z]);
    set_viewport(vk, commands, &pass->viewport);
    vk->CmdPushConstants(commands, backend->proxy_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof columns, columns);
    vk->CmdBindVertexBuffers(commands, backend->host.id_binding, 1, &buffer, &(VkDeviceSize){pass->proxies_offset});
}
