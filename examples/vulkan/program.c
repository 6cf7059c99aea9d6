#include "vulkan/program.h"

/* Of one buffer or one image, with no pipeline layout. */
static vulkan_bindings create_set(VkDevice device, VkShaderStageFlagBits stage, const VkDescriptorBufferInfo *buffer,
                                  const VkDescriptorImageInfo *image)
{
    const VkDescriptorType type =
        buffer ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    vulkan_bindings made = {0};
    const VkDescriptorSetLayoutCreateInfo set_layout = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                        .bindingCount = 1,
                                                        .pBindings =
                                                            &(VkDescriptorSetLayoutBinding){0, type, 1, stage, NULL}};
    MUST(vkCreateDescriptorSetLayout(device, &set_layout, NULL, &made.set_layout));
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = 1,
                                             .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    MUST(vkCreateDescriptorPool(device, &pool, NULL, &made.pool));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, made.pool, 1,
                                             &made.set_layout};
    MUST(vkAllocateDescriptorSets(device, &set, &made.set));
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = made.set,
                                        .descriptorCount = 1,
                                        .descriptorType = type,
                                        .pImageInfo = image,
                                        .pBufferInfo = buffer};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    return made;
}

vulkan_bindings vulkan_bindings_create(VkDevice device, VkShaderStageFlagBits stage, uint32_t constants_size,
                                       VkBuffer buffer)
{
    vulkan_bindings made = create_set(device, stage, &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}, NULL);
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &made.set_layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &(VkPushConstantRange){stage, 0, constants_size}};
    MUST(vkCreatePipelineLayout(device, &layout, NULL, &made.layout));
    return made;
}

void vulkan_bindings_destroy(VkDevice device, const vulkan_bindings *bindings)
{
    vkDestroyDescriptorPool(device, bindings->pool, NULL);
    vkDestroyPipelineLayout(device, bindings->layout, NULL);
    vkDestroyDescriptorSetLayout(device, bindings->set_layout, NULL);
}

vulkan_texture vulkan_texture_create(VkDevice device, VkImageView depth)
{
    const VkSamplerCreateInfo nearest = {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                         .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
                                         .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
    VkDescriptorImageInfo image = {.imageView = depth, .imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL};
    MUST(vkCreateSampler(device, &nearest, NULL, &image.sampler));
    return (vulkan_texture){create_set(device, VK_SHADER_STAGE_FRAGMENT_BIT, NULL, &image), image.sampler};
}

void vulkan_texture_destroy(VkDevice device, const vulkan_texture *texture)
{
    vulkan_bindings_destroy(device, &texture->bindings);
    vkDestroySampler(device, texture->sampler, NULL);
}

/* The caller destroys its module. */
static VkPipelineShaderStageCreateInfo load_stage(VkDevice device, VkShaderStageFlagBits kind, shader_code code)
{
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, code.size, code.words};
    VkShaderModule module;
    MUST(vkCreateShaderModule(device, &info, NULL, &module));
    return (VkPipelineShaderStageCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, kind, module, "main", NULL};
}

VkPipeline vulkan_compute_pipeline(VkDevice device, shader_code code, VkPipelineLayout layout)
{
    const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                              .stage = load_stage(device, VK_SHADER_STAGE_COMPUTE_BIT, code),
                                              .layout = layout};
    VkPipeline pipeline;
    MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    vkDestroyShaderModule(device, info.stage.module, NULL);
    return pipeline;
}

/* Vulkan judges winding with y down, unless the viewport's height is negative. */
static VkPipelineRasterizationStateCreateInfo rasterisation(const pipeline_recipe *recipe)
{
    bool clockwise = (recipe->faces == FACES_CLOCKWISE) == recipe->flipped;
    return (VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = recipe->clamps_depth,
        .cullMode = recipe->faces == FACES_BOTH ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = recipe->biased,
        .lineWidth = 1};
}

VkPipeline vulkan_pipeline(VkDevice device, const pipeline_recipe *recipe, cullis_vulkan_pass_desc pass)
{
    VkPipelineShaderStageCreateInfo stages[] = {load_stage(device, VK_SHADER_STAGE_VERTEX_BIT, recipe->vertex),
                                                load_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, recipe->fragment)};
    stages[1].pSpecializationInfo = recipe->fragment_constants;

    /* The second binding is all that Cullis asks of a pipeline. */
    const VkVertexInputBindingDescription bindings[] = {{0, recipe->vertex_stride, VK_VERTEX_INPUT_RATE_VERTEX},
                                                        {ID_BINDING, sizeof(uint32_t), VK_VERTEX_INPUT_RATE_INSTANCE}};
    const VkVertexInputAttributeDescription attributes[] = {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0},
                                                            {1, ID_BINDING, VK_FORMAT_R32_UINT, 0}};
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, 2, bindings, 2, attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewports = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                         .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = rasterisation(recipe);
    const VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = pass.samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
        .depthWriteEnable = recipe->writes_depth, .depthCompareOp = recipe->depth_test};
    const VkPipelineColorBlendAttachmentState colour = {.blendEnable = recipe->adds,
                                                        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .colorWriteMask = recipe->writes_colour ? 0xf : 0};
    const VkPipelineColorBlendStateCreateInfo blend = {VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = pass.colour_count, .pAttachments = &colour};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_DEPTH_BIAS};
    const VkPipelineDynamicStateCreateInfo dynamic = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0,
                                                      recipe->biased ? 3 : 2, states};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = pass.rendering,
                                               .stageCount = pass.colour_count ? 2 : 1,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewports,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = recipe->layout,
                                               .renderPass = pass.render_pass,
                                               .subpass = pass.subpass};
    VkPipeline pipeline;
    MUST(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device, stages[i].module, NULL);
    return pipeline;
}

void vulkan_set_viewport(VkCommandBuffer commands, const cullis_viewport *area)
{
    VkViewport viewport = {(float)area->x,      (float)area->y,  (float)area->width,
                           (float)area->height, area->min_depth, area->max_depth};
    if (area->flipped) {
        viewport.y += viewport.height;
        viewport.height = -viewport.height;
    }
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{(int32_t)area->x, (int32_t)area->y}, {area->width, area->height}});
}
