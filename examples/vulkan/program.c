#include "vulkan/program.h"

vulkan_bindings vulkan_bindings_create(VkDevice device, VkShaderStageFlagBits stage, uint32_t constants_size,
                                       VkBuffer buffer)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    vulkan_bindings made;
    const VkDescriptorSetLayoutCreateInfo set_layout = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                        .bindingCount = 1,
                                                        .pBindings =
                                                            &(VkDescriptorSetLayoutBinding){0, type, 1, stage, NULL}};
    MUST(vkCreateDescriptorSetLayout(device, &set_layout, NULL, &made.set_layout));
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &made.set_layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &(VkPushConstantRange){stage, 0, constants_size}};
    MUST(vkCreatePipelineLayout(device, &layout, NULL, &made.layout));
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
                                        .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    return made;
}

void vulkan_bindings_destroy(VkDevice device, const vulkan_bindings *bindings)
{
    vkDestroyDescriptorPool(device, bindings->pool, NULL);
    vkDestroyPipelineLayout(device, bindings->layout, NULL);
    vkDestroyDescriptorSetLayout(device, bindings->set_layout, NULL);
}

VkPipelineShaderStageCreateInfo vulkan_shader(VkDevice device, VkShaderStageFlagBits kind, const uint32_t *words,
                                              size_t size)
{
    VkShaderModule module;
    MUST(vkCreateShaderModule(
        device, &(VkShaderModuleCreateInfo){VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size, words}, NULL,
        &module));
    return (VkPipelineShaderStageCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, kind, module, "main", NULL};
}
